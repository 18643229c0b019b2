package dev.engram.index.internal.facts;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Order;
import dev.engram.index.SpaceContents;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One space of a snapshot, both as users list it and as answering reads it. */
public interface WholeSpace extends SpaceContents, SpaceView {
    /** The space as if it had only the documents that a filter admits. Its {@link #stats} are still the whole's. */
    WholeSpace narrowed(Filter filter);

    /**
     * The bound for a read as of a moment. For {@link Order#END} that is the present, which leaves out what is dated in the
     * future, with some minutes of slack for the writers' clocks.
     */
    Order bound(Order upTo);

    /** As they were stated, the newest facts that have a symbol at either end. */
    List<StoredFact> newest(Symbol about, Order upTo, int limit);

    /** The {@link Note}s to write, to retract a fact from the sentences that give it now: all, or those of one document. */
    List<Document> retractions(Tuple fact, @Nullable String document);

    /** The ids of the notes whose sentences are gone. */
    List<String> spentNotes();

    /** The age at which its documents expire, if they do. */
    Optional<Duration> expiry();
}

package dev.engram.index;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One space at one position: its documents, facts and counts. Later writes do not change it. */
public interface SpaceContents {
    /** Its name, and the model that it is bound to at this position. */
    Space space();

    /** Its counts, which are kept, so that this reads no document. */
    SpaceStats stats();

    /**
     * A document as it was written, with the time of writing if it had no time.
     *
     * @throws EngramException if it was written in parts, and is past the limits of one {@link Document}
     */
    Optional<Document> document(String id);

    /** A document's time and counts, whatever its size. */
    Optional<DocumentSummary> summary(String id);

    /**
     * The documents whose ids start with a prefix, in the order of their ids' code points.
     *
     * @param cursor the previous page's {@link Page#next}, or null for the first page
     */
    Page<DocumentSummary> documents(String prefix, @Nullable String cursor, int limit);

    /**
     * Live facts, beginnings and endings alike, newest first.
     *
     * @param about a symbol that must be their subject or object, if any
     * @param cursor the previous page's {@link Page#next}, or null for the first page
     */
    Page<CitedFact> facts(@Nullable Symbol about, @Nullable String cursor, int limit);

    /** A document's facts, in the order of its text. There are none if there is no such document. */
    Page<CitedFact> factsOf(String id, @Nullable String cursor, int limit);
}

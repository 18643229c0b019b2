package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.ingest.internal.Part;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Where an {@link Ingestion} puts what it reads: a space of a local store, or of a service. */
public interface Destination {
    /** How much is durable. */
    record Tally(long documents, long sentences, long facts) {
        public static final Tally NONE = new Tally(0, 0, 0);

        public Tally plus(long documents, long sentences, long facts) {
            return new Tally(this.documents + documents, this.sentences + sentences, this.facts + facts);
        }
    }

    /** A stored document that has a fingerprint. Its time is in microseconds. */
    record Known(String id, long time, String fingerprint) {}

    /** That of the stored document, if it has one. */
    Optional<String> fingerprint(String id);

    /** Whether a document with this id is on its way, so that the stored one is not the latest. */
    boolean holds(String id);

    void add(Part part);

    /** Returns when all that was added is durable. */
    void flush();

    /** As {@link #flush}, and removes the parts of a file that could not be read to its end. */
    void finish();

    Tally stored();

    /** Visits those whose ids start with a prefix, for as long as the visitor returns true. */
    void list(String prefix, Predicate<Known> visitor);

    /** Some of the ids that start with a prefix, whether or not their documents have fingerprints. */
    List<String> idsStarting(String prefix);

    /** Hands on the pieces of a stored document, if there is one, with their layouts. */
    void read(String id, Consumer<Document> pieces);

    /** Returns how many of them there were. */
    long delete(List<String> ids);
}

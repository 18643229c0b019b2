package dev.engram.ingest.internal.files;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.Part;
import java.util.List;

/** Takes what the readers find. A document's parts come in order, with no other part between them. */
public interface PartSink {
    /** Whether to go on and read a file's document, which is not needed if it is known with this fingerprint. */
    default boolean wants(String id, String fingerprint) {
        return true;
    }

    /** What a file's stored version was read with. */
    default Notation notationOf(String id) {
        return Notation.UNSTATED;
    }

    void accept(Part part);

    /** Some of the stored documents' ids that start with a prefix. */
    default List<String> idsStarting(String prefix) {
        return List.of();
    }

    /** Deletes an entity, after all that came before. */
    default void delete(String id) {
        throw new InvalidInputException("it deletes an entity, which cannot be done here");
    }

    /** The input has paused, and may stay so for long. */
    default void pause() {}
}

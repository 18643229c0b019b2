package dev.engram.index.internal.store;

import dev.engram.index.Limits;
import dev.engram.index.Space;
import org.jspecify.annotations.Nullable;

/**
 * One step of a batch, for {@link Store#apply}.
 *
 * <p>A change without an {@link Origin} is local: it always takes effect, and the store gives it the next place in
 * order. One with an origin takes effect if its id was last changed at a lower offset of the same partition, or at an
 * earlier timestamp elsewhere. A delete also takes effect on the document of its own origin. So a replay changes
 * nothing, and partitions may be interleaved in any way.
 */
public sealed interface Change {
    /** Writes a document in place of any other with its id. The space must be one of the store's, or the next generation of one. */
    record Put(
            Space space, EncodedDocument document, @Nullable Origin origin) implements Change {
        public Put(Space space, EncodedDocument document) {
            this(space, document, null);
        }
    }

    /**
     * Deletes a document, or every version of an entity, if the space has it.
     *
     * @param id may be {@linkplain Store#seal sealed} if the delete has an origin
     * @param generation the one to delete from, or null for both that a space has while it is encoded again
     */
    record Delete(
            String space,
            String id,
            @Nullable Origin origin,
            @Nullable Long generation) implements Change {
        public Delete {
            if (origin == null || !Seal.isSealed(id)) {
                Limits.checkId(id);
            }
        }

        public Delete(String space, String id, @Nullable Origin origin) {
            this(space, id, origin, null);
        }

        public Delete(String space, String id) {
            this(space, id, null);
        }
    }

    /**
     * Adds a part's text, sentences and given facts to a stage.
     *
     * @param number 0 for the first part, which empties the stage; then counting up without a gap
     */
    record Part(Stage stage, int number, EncodedDocument part) implements Change {}

    /**
     * Writes the parts on a stage and one more as a single document. Its id, title, time and the like are the last
     * part's.
     *
     * @param number the last part's, which is how many are on the stage
     */
    record LastPart(Stage stage, int number, Put put) implements Change {}

    /**
     * Writes a local document's new encoding to the next generation, in the original's place in order. It does nothing
     * if the original has been replaced or deleted.
     *
     * @param original as in {@link DocumentVersion#serial}
     */
    record Copy(long original, LastPart document) implements Change {}

    /** Removes the parts on a stage, if there are any. */
    record Discard(Stage stage) implements Change {}

    /** Records where to go on reading a source, for {@link Store#offsets}. */
    record Offset(String source, long next) implements Change {}
}

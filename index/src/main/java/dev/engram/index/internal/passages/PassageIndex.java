package dev.engram.index.internal.passages;

import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.Order;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The live passages of one space at one moment. */
public interface PassageIndex {
    /** Of a space with nothing in it. */
    PassageIndex EMPTY = new PassageIndex() {
        @Override
        public boolean hasVectors() {
            return false;
        }

        @Override
        public Candidates find(List<Sought> sought, @Nullable Vector vector, Order from, Order upTo, int count) {
            return Candidates.NONE;
        }

        @Override
        public StoredPassage read(Spot spot) {
            throw new IllegalArgumentException("The passage is of another space.");
        }

        @Override
        public List<Excerpt> excerpts(Spot spot) {
            return List.of();
        }
    };

    boolean hasVectors();

    /**
     * The passages that have the most of what is sought, those that are nearest to a vector, and those that follow either.
     * Ties go to the newest.
     *
     * @param from the earliest place in history to look at, inclusive
     * @param upTo the latest, inclusive
     * @param count how many to take by their words
     */
    Candidates find(List<Sought> sought, @Nullable Vector vector, Order from, Order upTo, int count);

    /** The text of a passage that this index found. */
    StoredPassage read(Spot spot);

    /** Each of that passage's {@linkplain StoredPassage#lines lines}, with its facts. */
    List<Excerpt> excerpts(Spot spot);
}

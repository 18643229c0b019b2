package dev.engram.index.internal.passages;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.Excerpt;
import java.util.List;
import java.util.stream.Stream;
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
        public long having(String term) {
            return 0;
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

    /** How many passages have a term, at any time. */
    long having(String term);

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

    /** The sentences of so many passages that have most of some words, in no order of merit. */
    default List<Excerpt> near(String words, int count) {
        List<Sought> sought = terms(words)
                .limit(Sought.MOST)
                .map(term -> new Sought(Sought.Kind.WORD, List.of(new Sought.Term(term, 1)), 1))
                .toList();
        return find(sought, null, Order.START, Order.END, count).all().stream()
                .flatMap(found -> excerpts(found.spot()).stream())
                .toList();
    }

    /** How many passages have the rarest of some words. */
    default long havingRarest(String words) {
        return terms(words).mapToLong(this::having).min().orElse(0);
    }

    private static Stream<String> terms(String words) {
        return SearchWords.of(words).stream()
                .flatMap(word -> Stream.concat(word.parts().stream(), Stream.ofNullable(word.code())))
                .distinct();
    }
}

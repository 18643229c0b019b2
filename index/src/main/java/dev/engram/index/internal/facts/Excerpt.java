package dev.engram.index.internal.facts;

import dev.engram.index.Citation;
import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.internal.passages.PassageSource;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sentence or a given fact, with all that is stored of it. Two are equal if they are of the same sentence.
 *
 * @param read what the encoder read in its place; empty if it read nothing, as of code or a heading
 * @param order that of its first fact; without facts, that of its document's next fact
 */
public record Excerpt(Citation citation, String read, Order order, List<StoredFact> facts, PassageSource source) {
    public static final Comparator<Excerpt> OLDEST_FIRST = Comparator.comparing(Excerpt::order)
            .thenComparing(Excerpt::isGiven)
            .thenComparingInt(excerpt -> excerpt.citation.start());

    public Excerpt withFacts(List<StoredFact> others) {
        return new Excerpt(citation, read, order, others, source);
    }

    /** As it stands in its document. */
    public String sentence() {
        return citation.sentence();
    }

    /** As the encoder read it: on one line, and without markup. If the encoder read none of it, as it stands. */
    public String wording() {
        return isProse() ? read : sentence();
    }

    public boolean isProse() {
        return !read.isEmpty();
    }

    public boolean isGiven() {
        return citation.ofGivenFact();
    }

    public Passage passage() {
        return source.passage(sentence(), sentence(), 0);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Excerpt excerpt && citation.equals(excerpt.citation) && order.equals(excerpt.order);
    }

    @Override
    public int hashCode() {
        return citation.hashCode();
    }
}

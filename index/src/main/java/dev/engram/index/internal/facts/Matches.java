package dev.engram.index.internal.facts;

import java.util.List;
import java.util.Map;

/**
 * What a search found.
 *
 * @param excerpts the best first
 * @param passagesWith for each {@linkplain Terms term} that was searched for, how many of the space's passages have it
 * @param passages how many sentences and given facts the space has
 */
public record Matches(List<Excerpt> excerpts, Map<String, Long> passagesWith, long passages) {
    public static final Matches NONE = new Matches(List.of(), Map.of(), 0);

    /** BM25's inverse document frequency. */
    public double rarity(String term) {
        long having = passagesWith.getOrDefault(term, 0L);
        return Math.log(1 + (passages - having + 0.5) / (having + 0.5));
    }
}

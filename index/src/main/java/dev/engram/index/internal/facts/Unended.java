package dev.engram.index.internal.facts;

import java.util.List;

/**
 * The tuples along a link whose latest fact is a beginning.
 *
 * @param facts those beginnings, ordered by the target's key
 * @param tuples how many were looked at, the ended ones included
 * @param truncated whether there are more to look at
 */
public record Unended(List<StoredFact> facts, int tuples, boolean truncated) {
    /** Of the latest facts of some tuples, which are one more than the limit if there are more. */
    public static Unended among(List<StoredFact> latest, int limit) {
        List<StoredFact> beginnings =
                latest.stream().limit(limit).filter(fact -> !fact.fact().ends()).toList();
        return new Unended(beginnings, Math.min(limit, latest.size()), latest.size() > limit);
    }
}

package dev.engram.index.internal.passages;

import java.util.List;

/**
 * The passages that are worth ranking for a search, newest first.
 *
 * @param rarities for each {@link Sought}, its weight times BM25's inverse document frequency; 0 for a cue
 */
public record Candidates(List<Candidate> all, List<Double> rarities) {
    public static final Candidates NONE = new Candidates(List.of(), List.of());

    /** How many neighbours a candidate comes with on each side. */
    public static final int REACH = 2;

    /** A passage and its neighbours, the nearest first. */
    public record Candidate(Spot spot, List<Spot> before, List<Spot> after) {}
}

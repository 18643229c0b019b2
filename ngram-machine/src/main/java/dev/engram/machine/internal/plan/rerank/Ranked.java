package dev.engram.machine.internal.plan.rerank;

import dev.engram.machine.ScoredToken;
import java.util.List;

/**
 * A program, as the reranker sees it.
 *
 * @param share of a softmax over all programs' scores
 * @param tokens their mean scores, over the beams that have the program
 */
public record Ranked<P>(Candidate<P> candidate, double share, List<ScoredToken> tokens) {}

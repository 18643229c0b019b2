/**
 * The reranker, or Neural Program Planner (Biloki et al. 2019). A programmer writes each token without seeing what follows
 * it, or what else it might have written. The reranker sees a whole {@link Beam} of finished programs, of any programmer,
 * and gives each token a score. A program's score is their sum.
 */
@NullMarked
package dev.engram.machine.internal.plan.rerank;

import org.jspecify.annotations.NullMarked;

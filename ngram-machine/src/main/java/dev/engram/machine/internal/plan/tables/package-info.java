/**
 * Writes programs over tables that it has never seen.
 *
 * <p>A question's words are {@link Anchor anchored} in a table's cells, and the two give a {@link Menu} of the
 * {@link Move moves} that a program could make. A {@link Plan} is the start of a program, already run, and says which
 * moves can follow: that is code assist. The {@link Policy} scores them. A {@link TableEnsemble} of several policies writes beams
 * of programs, the reranker orders them, and the {@link AnswerJudge} says how sure the best is.
 *
 * <p>A word of a question is a bit of a {@code long}, so a set of words is one number.
 */
@NullMarked
package dev.engram.machine.internal.plan.tables;

import org.jspecify.annotations.NullMarked;

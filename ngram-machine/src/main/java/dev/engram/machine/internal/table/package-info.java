/**
 * Answers questions about tables that it has never seen, and learns to from answers alone.
 *
 * <p>A question's words are {@link Anchor anchored} in a table's cells, and the two give a {@link Menu} of the
 * {@link Move moves} that a program could make. A {@link Plan} is the start of a program, already run, and says which
 * moves can follow: that is code assist. The {@link Policy} scores them. A {@link Panel} of several policies writes beams
 * of programs, the reranker orders them, and the {@link Judge} says how sure the best is.
 *
 * <p>A word of a question is a bit of a {@code long}, so a set of words is one number.
 */
@NullMarked
package dev.engram.machine.internal.table;

import org.jspecify.annotations.NullMarked;

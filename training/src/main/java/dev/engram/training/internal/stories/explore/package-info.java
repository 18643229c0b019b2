/**
 * Finds, from answers alone, which words of which sentences lead from a question to its answer.
 *
 * <p>An {@link dev.engram.training.internal.stories.explore.Exploration} trains an encoder and a relaxed programmer on the sum of
 * the two objectives of the N-Gram Machine: the log probability of the answer, taken exactly over all stores, and
 * auto-encoding. Relations start apart: each step of a program learns for itself which sentences it matches, and in
 * which direction, so nothing can collapse early. The result is a {@link dev.engram.training.internal.stories.explore.Trace} for
 * each answered question, from which structure tweak then merges relations and symbols.
 */
@NullMarked
package dev.engram.training.internal.stories.explore;

import org.jspecify.annotations.NullMarked;

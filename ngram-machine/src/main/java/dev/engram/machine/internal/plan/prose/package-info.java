/**
 * Turns a question about prose into a program, whose steps {@link dev.engram.machine.internal.read} runs.
 *
 * <pre>
 * question - Decomposition - two things       ComparisonPlanner
 *                          - before or after  HistoryPlanner
 *                          - anything else    ProsePlanner: a chain of facts, the question whole, a NestedQuestion, or a bridge
 * </pre>
 *
 * <p>Every answer comes from running its program, so {@code engram run} gives it again.
 */
@NullMarked
package dev.engram.machine.internal.plan.prose;

import org.jspecify.annotations.NullMarked;

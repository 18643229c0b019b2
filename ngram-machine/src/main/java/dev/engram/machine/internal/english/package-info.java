/**
 * The skill of the model {@code english}: it turns a question into a program, whose steps {@link dev.engram.machine.internal.read} runs.
 *
 * <pre>
 * question - Decomposition - two things       Comparing
 *                          - before or after  Recalling
 *                          - anything else    Planning: a chain of facts, the question whole, its Nesting, or a bridge
 * </pre>
 */
@NullMarked
package dev.engram.machine.internal.english;

import org.jspecify.annotations.NullMarked;

/**
 * The skill of the model {@code english}: it turns a question into a program, whose steps {@link dev.engram.machine.internal.read} runs.
 *
 * <pre>
 * question - Framer - yes or no        (check)
 *                   - before or after  Recalling
 *                   - anything else    Planning, with the Splitter for two hops, lists and counts
 * </pre>
 */
@NullMarked
package dev.engram.machine.internal.english;

import org.jspecify.annotations.NullMarked;

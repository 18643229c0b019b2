/**
 * The N-Gram Machine: a {@link dev.engram.machine.Model} turns sentences into facts, and questions into programs and replies.
 *
 * <p>A model is loaded here and handed to a store, which does the asking. {@link dev.engram.machine.AskOptions} go in, and a
 * {@link dev.engram.machine.Reply} comes out, whose {@link dev.engram.machine.Answer answers} each have their
 * {@link dev.engram.machine.Evidence}.
 */
@NullMarked
package dev.engram.machine;

import org.jspecify.annotations.NullMarked;

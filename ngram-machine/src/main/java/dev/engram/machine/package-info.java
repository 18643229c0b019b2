/** The N-Gram Machine: a {@link dev.engram.machine.Model} turns sentences into facts, and questions into programs and replies. */
@NullMarked
package dev.engram.machine;

import org.jspecify.annotations.NullMarked;

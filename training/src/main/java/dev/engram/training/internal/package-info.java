/**
 * Training runs from end to end. {@code Trainer} holds out some pairs, calls the learner that suits them, and seals its model.
 *
 * <p>A seed and the same input give the same bytes, on the same kind of processor. So no learner reads a clock, or depends on the order of
 * threads.
 */
@NullMarked
package dev.engram.training.internal;

import org.jspecify.annotations.NullMarked;

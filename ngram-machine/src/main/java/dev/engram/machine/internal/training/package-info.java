/** Training runs from end to end. {@link dev.engram.machine.internal.training.Trainer} holds out some pairs, calls a learner,
 * and seals its model. The learner for stories is here too: it searches, explores and tweaks, and replays what it found. */
@NullMarked
package dev.engram.machine.internal.training;

import org.jspecify.annotations.NullMarked;

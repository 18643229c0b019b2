/**
 * Experience replay: teaches the encoder and the programmer that will serve, from the tuples and programs that were
 * rewarded. Names are always hidden. Damaged wordings are replayed too, as stating nothing and asking nothing, which is
 * how a model learns to decline what it does not know.
 */
@NullMarked
package dev.engram.training.internal.stories.replay;

import org.jspecify.annotations.NullMarked;

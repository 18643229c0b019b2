/**
 * What the networks on PyTorch are made of: the engine, weights, MiniLM's pieces and vectors, and a few kinds of layer. Training runs the same classes, so what is
 * taught is what serves.
 *
 * <p>Native memory has two owners. {@link dev.engram.machine.internal.layers.Weights} owns what lasts, and a {@link
 * dev.engram.machine.internal.layers.Pass} owns all that one computation makes. DJL gives a result to its left operand's
 * owner, so weights are only ever handed out as right operands.
 */
@NullMarked
package dev.engram.machine.internal.layers;

import org.jspecify.annotations.NullMarked;

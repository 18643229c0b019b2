/**
 * Questions with their answers, as every learner takes them, and how they are held out and scored.
 *
 * <p>A held-out pair teaches nothing.
 */
@NullMarked
package dev.engram.training.internal.pairs;

import org.jspecify.annotations.NullMarked;

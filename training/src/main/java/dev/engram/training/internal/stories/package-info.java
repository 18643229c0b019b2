/**
 * Teaches the N-Gram Machine (Yang, Nie, Cohen and Lao) from stories.
 *
 * <pre>
 * pairs - induction - explore - tweak - replay - a model
 * </pre>
 *
 * <p>No code in these packages knows a word of any language, or an order of words. Whatever is kept has raised the real executor's reward.
 */
@NullMarked
package dev.engram.training.internal.stories;

import org.jspecify.annotations.NullMarked;

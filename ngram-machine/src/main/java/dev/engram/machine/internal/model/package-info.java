/**
 * The model file, and what a {@code Skill} in it reads and gives.
 *
 * <p>The same entries always make the same bytes, since spaces are bound to a model by its hash.
 */
@NullMarked
package dev.engram.machine.internal.model;

import org.jspecify.annotations.NullMarked;

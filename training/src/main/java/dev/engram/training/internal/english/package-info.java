/**
 * Builds the shipped model {@code english}, a package for each of its parts and for each source of text. The commands that run them are in the
 * module {@code benchmarks}.
 *
 * <p>Nothing here reads a test split. Model-written text is in the resources, and is never text of a test.
 */
@NullMarked
package dev.engram.training.internal.english;

import org.jspecify.annotations.NullMarked;

/**
 * Examples, made ready to learn from. A text here is a list of <em>units</em>: word keys, with the words of a name
 * that has several joined by spaces.
 */
@NullMarked
package dev.engram.training.internal.stories.corpus;

import org.jspecify.annotations.NullMarked;

/** Readers of the public data sets that networks learn from. */
@NullMarked
package dev.engram.training.internal.english.corpora;

import org.jspecify.annotations.NullMarked;

/** Scores the answers over prose, and fits their confidence. */
@NullMarked
package dev.engram.benchmarks.answers;

import org.jspecify.annotations.NullMarked;

/** Teaches the decomposer what a question asks, and which of its words name which relation. */
@NullMarked
package dev.engram.training.internal.english.questions;

import org.jspecify.annotations.NullMarked;

/** Sets of questions with their answers, how replies to them are scored, and what fits the confidence on them. */
@NullMarked
package dev.engram.training.internal.english.answers;

import org.jspecify.annotations.NullMarked;

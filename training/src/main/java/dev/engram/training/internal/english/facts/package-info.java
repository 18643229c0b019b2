/** Teaches the English encoder which facts a sentence states. */
@NullMarked
package dev.engram.training.internal.english.facts;

import org.jspecify.annotations.NullMarked;

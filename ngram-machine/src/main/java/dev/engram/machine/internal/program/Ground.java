package dev.engram.machine.internal.program;

import dev.engram.index.internal.facts.StoredFact;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a value's evidence: a fact that a step crossed, or what a step found in a sentence.
 *
 * @param fact null if the reader found words that no fact holds
 * @param finding null if a step crossed the fact
 */
public record Ground(@Nullable StoredFact fact, @Nullable Finding finding) {}

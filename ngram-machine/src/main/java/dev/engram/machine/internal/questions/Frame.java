package dev.engram.machine.internal.questions;

import org.jspecify.annotations.Nullable;

/**
 * What a question is after.
 *
 * @param core the question without its words about before and after
 * @param landmark the answer of the core that the wanted one came before or after; null for the answer that holds now
 */
public record Frame(Aim aim, String core, @Nullable String landmark) {}

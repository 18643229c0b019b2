package dev.engram.machine.internal.encode.domain;

import dev.engram.machine.internal.layers.Vocabulary;

/**
 * The sizes of a {@link FactNetwork}.
 *
 * @param longest the most tokens of a span
 * @param channels how many relations it has outputs for
 */
public record EncoderShape(Vocabulary words, int longest, int channels) {}

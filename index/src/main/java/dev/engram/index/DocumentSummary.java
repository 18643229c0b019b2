package dev.engram.index;

import org.jspecify.annotations.Nullable;

/**
 * A stored document, without its contents.
 *
 * @param time its own, or else the time of writing, in microseconds since the epoch
 * @param encoder the hash of the encoder that gave its facts
 * @param fingerprint the one that it was written with, if any
 */
public record DocumentSummary(
        String id,
        @Nullable String title,
        long time,
        long sentences,
        long facts,
        String encoder,
        @Nullable String fingerprint,
        @Nullable String speaker,
        @Nullable String thread,
        Metadata metadata) {}

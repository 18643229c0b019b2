package dev.engram.client;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was stored under an id.
 *
 * @param text a list leaves it out if it has over 200 sentences
 */
public record Document(
        String id,
        String time,
        @Nullable String text,
        @Nullable String title,
        @Nullable String speaker,
        @Nullable String thread,
        @Nullable Map<String, Object> metadata) {}

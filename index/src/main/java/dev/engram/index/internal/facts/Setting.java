package dev.engram.index.internal.facts;

import org.jspecify.annotations.Nullable;

/**
 * Where a sentence stands, which says much of what it is about.
 *
 * @param title its document's
 * @param heading the nearest one above it
 * @param speaker who "I" stands for
 */
public record Setting(
        @Nullable String title,
        @Nullable String heading,
        @Nullable String speaker) {
    public static final Setting NONE = new Setting(null, null, null);
}

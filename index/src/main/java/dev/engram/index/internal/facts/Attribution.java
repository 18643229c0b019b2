package dev.engram.index.internal.facts;

import dev.engram.index.Limits;
import org.jspecify.annotations.Nullable;

/**
 * What a sentence has of its own, where that differs within a document.
 *
 * @param speaker who says it, as in a transcript; it stands in place of its document's
 * @param location where its file has it, such as "page 3"
 */
public record Attribution(
        @Nullable String speaker, @Nullable String location) {
    public static final Attribution NONE = new Attribution(null, null);

    public Attribution {
        Limits.checkText("A sentence's speaker", speaker, Limits.ID);
        Limits.checkText("A sentence's location", location, Limits.ID);
    }

    public static Attribution at(@Nullable String location) {
        return new Attribution(null, location);
    }

    public Attribution by(@Nullable String other) {
        return new Attribution(other, location);
    }

    public @Nullable String speakerOr(@Nullable String ofDocument) {
        return speaker == null ? ofDocument : speaker;
    }
}

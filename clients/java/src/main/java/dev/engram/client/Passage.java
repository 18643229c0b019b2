package dev.engram.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a search found.
 *
 * @param sentence what matched
 * @param text that sentence in its surroundings
 * @param time in RFC 3339
 */
public record Passage(
        String document,
        String sentence,
        String text,
        double score,
        String time,
        @Nullable String title,
        List<String> headings,
        @Nullable String location,
        @Nullable String speaker,
        @Nullable String thread,
        Map<String, Object> metadata) {
    /** With its date, source and speaker, by which a model tells the news from what it replaced. */
    public String dated() {
        return "[" + time.substring(0, 10) + ", " + document + "] " + (speaker == null ? "" : speaker + ": ") + text;
    }
}

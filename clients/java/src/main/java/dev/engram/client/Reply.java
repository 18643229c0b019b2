package dev.engram.client;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The response to a question. Without answers, it has the reason and the nearest passages. */
public record Reply(
        List<Answer> answers,
        @Nullable String reason,
        @Nullable String program,
        List<Passage> passages) {
    public record Answer(
            String text,
            double confidence,
            List<Evidence> evidence,
            @JsonProperty("possibly_outdated") boolean possiblyOutdated) {}

    public record Evidence(
            String document,
            String sentence,
            List<String> fact,
            String time,
            @Nullable String speaker) {}
}

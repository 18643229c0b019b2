package dev.engram.index;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search found: a sentence in its surroundings.
 *
 * @param document the document's id
 * @param sentence what matched
 * @param text the sentence with those around it; for a turn of a conversation, with the turns before and after it, each
 *     on a line that starts with its speaker
 * @param score higher is better; it depends only on the live documents of its space
 * @param time what its file states of it, or else its document's
 * @param headings those above it, the outermost first
 * @param location where its file has it: "page 3", "slide 2", "sheet Costs", or the time of a caption
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Passage(
        String document,
        String sentence,
        String text,
        double score,

        @JsonSerialize(using = ToStringSerializer.class) @JsonDeserialize(converter = Passage.TimeReader.class)
        Instant time,

        @Nullable String title,
        List<String> headings,
        @Nullable String location,
        @Nullable String speaker,
        @Nullable String thread,
        Metadata metadata) {
    public Passage {
        headings = List.copyOf(headings);
    }

    static final class TimeReader extends StdConverter<String, Instant> {
        @Override
        public Instant convert(String text) {
            return Instant.parse(text);
        }
    }
}

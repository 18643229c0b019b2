package dev.engram.machine;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fact that an answer rests on, and the sentence that gave it.
 *
 * @param document the id of the document that has the sentence
 * @param sentence as that document has it
 * @param start where the sentence starts in its document's text, in Unicode code points
 * @param end where it ends, exclusive
 * @param fact subject, relation and object; empty if the reader found words that no fact holds
 * @param ends whether the sentence ends that tuple instead of beginning it
 * @param cell where the fact stands, if it is a cell of a table; the sentence is then its row
 * @param time when the sentence was said
 * @param speaker who said it, if the answer was found in it by its words
 */
public record Evidence(
        String document,
        String sentence,
        int start,
        int end,
        List<String> fact,
        boolean ends,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Cell cell,

        @JsonInclude(JsonInclude.Include.NON_NULL)
        @JsonSerialize(using = ToStringSerializer.class)
        @JsonDeserialize(converter = Evidence.TimeReader.class)
        @Nullable
        Instant time,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String speaker) {
    static final class TimeReader extends StdConverter<String, Instant> {
        @Override
        public Instant convert(String text) {
            return Instant.parse(text);
        }
    }

    /**
     * A place in a table.
     *
     * @param table its document's id, and from that document's second table on also # and its number
     * @param row from 1 for the row below the header; empty rows are not counted
     * @param column its name in the header
     */
    public record Cell(String table, int row, String column) {}
}

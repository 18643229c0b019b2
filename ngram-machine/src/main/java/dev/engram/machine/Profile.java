package dev.engram.machine;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.engram.index.Passage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a space says of one name.
 *
 * @param otherNames those that are taken for the same thing's, and whose facts are here too
 * @param facts the newest first
 * @param truncated whether there may be older ones
 */
public record Profile(
        String name, @JsonProperty("other_names") List<String> otherNames, List<Entry> facts, boolean truncated) {
    /**
     * A fact, and the last sentence that gave it.
     *
     * @param fact subject, relation and object
     * @param holds false if something later has replaced or ended it
     * @param by the sentence that did; or, if it holds, one that may have
     */
    public record Entry(
            List<String> fact,
            boolean holds,
            Passage source,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Passage by) {}
}

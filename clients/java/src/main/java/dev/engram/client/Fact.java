package dev.engram.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fact, and the last sentence that gave it.
 *
 * @param fact subject, relation and object
 * @param by the sentence that replaced or ended it; or, if it holds, one that may have
 */
public record Fact(
        List<String> fact,
        boolean holds,
        Passage source,
        @Nullable Passage by) {}

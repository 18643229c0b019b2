package dev.engram.training.internal.pairs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question to learn from.
 *
 * @param answers all of its answers; empty if the right response is none
 * @param story the sentences that it is about, oldest first. Only teaching from stories reads them.
 * @param chain the relations that lead from its name to its answers, with ~ before a backward one; empty if not known
 * @param table the name of the table that it is about, if that is given
 */
public record Example(
        String question,
        List<String> answers,
        List<String> story,
        List<String> chain,
        @Nullable String table) {
    public Example(String question, List<String> answers, List<String> story, List<String> chain) {
        this(question, answers, story, chain, null);
    }

    public Example(String question, List<String> answers, List<String> story) {
        this(question, answers, story, List.of());
    }
}

package dev.engram.training;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question with its expected answers.
 *
 * @param answers empty if the right response is none
 * @param story a world of its own, oldest sentence first; if null, it is about documents
 * @param documentsBefore how many of its file's documents come before it
 * @param match null to leave it to the evaluation
 * @param chain its gold relations, which only training reads; empty if they are not known
 * @param table the name of the table that it is about; null leaves that to the model
 */
public record Question(
        String text,
        List<String> answers,
        @Nullable List<String> story,
        int documentsBefore,
        @Nullable Instant asOf,
        @Nullable Match match,
        List<String> chain,
        @Nullable String table) {

    /** Without gold relations or a table. */
    public Question(
            String text,
            List<String> answers,
            @Nullable List<String> story,
            int documentsBefore,
            @Nullable Instant asOf,
            @Nullable Match match) {
        this(text, answers, story, documentsBefore, asOf, match, List.of(), null);
    }

    /** One that brings its own story, oldest sentence first. */
    public static Question about(List<String> story, String text, List<String> answers) {
        return new Question(text, answers, story, 0, null, null);
    }
}

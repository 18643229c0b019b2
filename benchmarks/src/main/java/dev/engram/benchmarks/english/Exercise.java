package dev.engram.benchmarks.english;

import dev.engram.machine.internal.clauses.Range;
import dev.engram.machine.internal.english.Query;
import dev.engram.machine.internal.english.Stance;
import dev.engram.machine.internal.english.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * A query, and what the reader should make of it.
 *
 * @param weight of the stance in the loss
 */
public record Exercise(Query query, Stance stance, Verdict.@Nullable Span answer, float weight) {
    public static Exercise silent(Query query) {
        return new Exercise(query, Stance.SILENT, null, 1);
    }

    public static Exercise answered(Query query, Range answer, float weight) {
        return new Exercise(
                query, Stance.ANSWERS, new Verdict.Span(answer.of(query.sentence()), answer.start(), 0), weight);
    }
}

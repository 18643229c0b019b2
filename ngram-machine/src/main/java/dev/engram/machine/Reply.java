package dev.engram.machine;

import dev.engram.index.Passage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The response to a question or a program.
 *
 * @param question as it was asked; null if a program was run
 * @param program what gave the answers; null if the question had none
 * @param truncated whether answers may be missing, because of the limit or the executor's budget
 * @param model the model's hash
 * @param answers the best or the latest first; empty when there is none
 * @param reason why a question has no answer, in a sentence for people; otherwise null
 * @param passages the nearest sentences, when a question has no answer; else those that may have outdated one
 * @param steps the program, step by step
 * @param names the question's names that the program starts from, and how they were linked
 * @param parts how the question was split, if it was
 * @param tokens the reranker's scores, if it chose the program
 */
public record Reply(
        @Nullable String question,
        @Nullable String program,
        boolean truncated,
        String model,
        List<Answer> answers,
        @Nullable String reason,
        List<Passage> passages,
        List<StepValues> steps,
        List<LinkedName> names,
        List<QuestionPart> parts,
        List<ScoredToken> tokens) {}

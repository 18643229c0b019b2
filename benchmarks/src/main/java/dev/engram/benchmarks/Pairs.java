package dev.engram.benchmarks;

import dev.engram.index.EngramException;
import dev.engram.index.Symbol;
import dev.engram.machine.Reply;
import dev.engram.training.Question;
import dev.engram.training.QuestionFile;
import java.nio.file.Path;

/** The questions and answers of data sets. */
public final class Pairs {
    private Pairs() {}

    /** A malformed line ends the run, since a score without it would mislead. */
    public static QuestionFile read(Path file) {
        return QuestionFile.read(file, problem -> {
            throw new EngramException(problem);
        });
    }

    /** Whether the first answer is one of the expected ones, which is what Hits@1 counts. */
    public static boolean isHit(Question question, Reply reply) {
        return !reply.answers().isEmpty()
                && question.answers().stream()
                        .map(Symbol::of)
                        .anyMatch(Symbol.of(reply.answers().get(0).text())::equals);
    }

    /** The same pair, without the brackets that mark its question's name. */
    public static Question withoutBrackets(Question question) {
        return new Question(question.text().replaceFirst("\\[(.*)]", "$1"), question.answers(), null, 0, null, null);
    }
}

package dev.engram.training;

import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.ingest.io.FileFailure;
import dev.engram.ingest.io.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Questions, and the documents that stand between them. */
public record QuestionFile(List<Question> questions, List<Document> documents) {
    /** Questions with no documents between them. */
    public static QuestionFile of(List<Question> questions) {
        return new QuestionFile(questions, List.of());
    }

    /**
     * Reads JSON Lines, bAbI's numbered lines or MetaQA's {@code question<TAB>a|b}, whichever the file holds.
     *
     * @param problems hears of each malformed line, with its file, number and cause; the other lines are kept
     */
    public static QuestionFile read(Path file, Consumer<String> problems) {
        QuestionLines lines = new QuestionLines(String.valueOf(file.getFileName()));
        try (InputStream input = Files.newInputStream(file)) {
            Lines.forEach(input, file.toString(), problems, lines::read);
        } catch (IOException e) {
            throw new EngramException(file + ": " + FileFailure.reason(e), e);
        }
        return lines.file();
    }
}

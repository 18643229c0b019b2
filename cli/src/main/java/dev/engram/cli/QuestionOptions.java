package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.FileFailure;
import dev.engram.training.QuestionFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The input of {@code train} and {@code eval}. */
final class QuestionOptions {
    @Mixin
    NotationOptions tables = new NotationOptions();

    @Option(
            names = "--documents",
            paramLabel = "PATH",
            description = "A file or folder that the questions without a story are about. May be repeated.")
    List<Path> documents = List.of();

    @Parameters(
            arity = "1..*",
            paramLabel = "QUESTIONS",
            description = "Files of JSON Lines, bAbI or MetaQA questions.")
    List<Path> files = List.of();

    List<Source> sources() {
        return documents.stream()
                .<Source>map(path -> new Source.Stored(path, null, tables.notation()))
                .toList();
    }

    List<QuestionFile> read(Reporter reporter) {
        List<QuestionFile> read = files.stream()
                .map(file -> QuestionFile.read(file, reporter::problem))
                .toList();
        if (read.stream().allMatch(file -> file.questions().isEmpty())) {
            throw new EngramException("These files hold no questions.");
        }
        return read;
    }

    void refuseToOverwrite(Path output) {
        try {
            for (Path input : Stream.concat(files.stream(), documents.stream()).toList()) {
                if (Files.exists(output) && Files.exists(input) && Files.isSameFile(input, output)) {
                    throw new WrongUsageException(output + " is also an input, and would be overwritten.");
                }
            }
        } catch (IOException e) {
            throw new EngramException(output + ": " + FileFailure.reason(e), e);
        }
    }
}

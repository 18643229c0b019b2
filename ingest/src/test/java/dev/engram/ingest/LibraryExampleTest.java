package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryExampleTest {
    @Test
    void theManualsExampleAnswersWithThisModulesClassPathAlone(@TempDir Path folder)
            throws IOException, InterruptedException {
        Process example = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "../docs/library/src/main/java/Ask.java",
                        folder.resolve("store").toString(),
                        "../examples",
                        "Who owns billing?")
                .redirectError(folder.resolve("errors").toFile())
                .start();

        assertThat(example.inputReader().lines()).containsExactly("Team Atlas");
        assertThat(example.waitFor())
                .as(Files.readString(folder.resolve("errors")))
                .isZero();
    }
}

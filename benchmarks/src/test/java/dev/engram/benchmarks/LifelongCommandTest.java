package dev.engram.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifelongCommandTest {
    /** The exit status depends on timing, so only the report is checked. */
    @Test
    void theShippedModelAnswersEveryTaskAndFormOfAShortStory(@TempDir Path folder) throws IOException {
        StringWriter report = new StringWriter();

        Benchmarks.commandLine()
                .setOut(new PrintWriter(report, true))
                .execute(
                        "lifelong",
                        "--sentences=1000",
                        "--baseline=500",
                        "--questions=60",
                        "--sentences-per-document=1",
                        "--out=" + folder);

        // In so short a wide story, no thing has been carried yet, so task 3 has no question.
        assertThat(report.toString().lines().filter(line -> line.contains("| 1,000 | 100.00 |")))
                .hasSize(15);
        assertThat(Files.readAllLines(folder.resolve("lifelong.csv"))).hasSize(16);
        assertThat(Files.readString(folder.resolve("lifelong.svg"))).contains("Task 16, wide");
    }
}

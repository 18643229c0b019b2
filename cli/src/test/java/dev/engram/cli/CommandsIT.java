package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandsIT extends EndToEnd {
    @Test
    void theDemoAnswersItsQuestionsAndLeavesNothingBehind() throws Exception {
        Launcher.Result demo = engram.run("demo");

        assertThat(demo.ok().lines().filter(line -> line.contains("(confidence") || line.startsWith("No answer")))
                .map(line -> line.split("  |\\.", 2)[0])
                .containsExactly("35 days", "Bergen", "Team Atlas", "Team Orchid", "Veltra", "No answer");
        assertThat(demo.err()).isEmpty();
        assertThat(folder).isDirectoryNotContaining("glob:**/engram-*");
    }

    @Test
    void proseIsReadAndAskedWithoutPyTorch() throws Exception {
        Path natives = folder.resolve("natives");

        engram.under("env", "DJL_CACHE_DIR=" + natives).run("demo").ok();

        assertThat(natives).isDirectoryContaining("glob:**/tokenizers").isDirectoryNotContaining("glob:**/pytorch");
    }

    @Test
    void theNoticeCreditsEachBundledLibrary() throws Exception {
        List<String> credited = List.of(Files.readString(Path.of("../NOTICE")).split("[,\\s]+", -1));

        try (Stream<Path> files =
                Files.walk(Path.of(System.getProperty("engram.jar")).resolveSibling("lib"))) {
            assertThat(files.map(file -> file.getFileName().toString())
                            .filter(name -> name.endsWith(".jar") && !name.startsWith("dev.engram.")))
                    .isNotEmpty()
                    .allMatch(name -> credited.stream().anyMatch(group -> name.startsWith(group + ".")));
        }
    }

    @Test
    void namesItsVersion() throws Exception {
        assertThat(engram.run("--version").ok()).containsPattern("^engram \\d+\\.\\d+");
    }

    @Test
    void ingestsAsksListsAndDeletes() throws Exception {
        engram.write("notes/a.jsonl", """
                {"id": "old", "time": "2026-03-01", "text": "Zoë got the milk. Zoë went to the café."}
                {"id": "odd", "time": "2026-03-01", "text": "Beware \\u001b[2J of escapes"}
                """);
        engram.write("notes/b.txt", "Zoë went to the garden.");
        assertThat(engram.run("ingest", "--model", "stories", "notes").ok())
                .startsWith("Stored 3 documents, 4 sentences");

        JsonNode reply = engram.run("ask", "--json", "Where is the milk?").json();
        assertThat(reply.at("/answers/0/text").asText()).isEqualTo("garden");
        assertThat(reply.at("/answers/0/evidence/1/document").asText()).isEqualTo("notes/b.txt");
        assertThat(engram.run(
                                "run",
                                "--as-of",
                                "2026-03-01",
                                reply.get("program").asText())
                        .ok())
                .startsWith("café")
                .contains("  Zoë went to the café.  [old]");

        Launcher.Result batch = engram.pipe(
                "Where is Zoë?\n{\"question\n{\"question\": \"Where is Zoë?\", \"as_of\": \"2026-03-01\"}\n",
                "ask",
                "--batch",
                "-");
        assertThat(batch.status()).isEqualTo(1);
        assertThat(batch.out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("\"text\":\"garden\""),
                        line -> assertThat(line).contains("standard input:2: malformed JSON"),
                        line -> assertThat(line).contains("\"text\":\"café\""));

        assertThat(engram.run("search", "escapes").ok()).isEqualTo("2026-03-01 Beware \uFFFD[2J of escapes  [odd]\n");
        assertThat(engram.run("facts", "--json", "milk").json().get("document").asText())
                .isEqualTo("old");
        assertThat(engram.run("delete", "--before", "2026-03-02").ok()).isEqualTo("Deleted 2 documents.\n");
        assertThat(engram.run("documents").ok().lines())
                .singleElement()
                .asString()
                .startsWith("notes/b.txt");
        assertThat(engram.run("delete", "notes/b.txt", "unknown").ok()).isEqualTo("Deleted 1 document.\n");
        assertThat(engram.run("stats", "--json")
                        .json()
                        .get("sentences_without_facts")
                        .asText())
                .isEqualTo("0");
    }

    @Test
    void trainsAModelThatEvalScoresAndThatBindsASpace() throws Exception {
        engram.write("train.txt", stories(1, 300));
        engram.write("test.txt", stories(2, 20));

        assertThat(engram.run("train", "--out", "my.model", "--seed", "1", "train.txt")
                        .ok())
                .contains("Held-out accuracy");
        JsonNode scores = engram.run("eval", "--model", "my.model", "--json", "--predictions", "p.jsonl", "test.txt")
                .json();
        assertThat(scores.fieldNames())
                .toIterable()
                .containsExactly("questions", "answered", "accuracy", "hits_at_1", "f1");
        assertThat(scores.get("accuracy").asDouble()).isGreaterThan(0.9);
        assertThat(Files.readAllLines(folder.resolve("p.jsonl"))).hasSize(20);

        engram.pipe("Ann sailed to Oslo.", "ingest", "--model", "my.model", "--format", "text", "-")
                .ok();
        Files.delete(folder.resolve("my.model"));
        assertThat(engram.run("ask", "Where is Ann?").ok()).startsWith("Oslo");
        engram.run("ingest", "--model", "stories", "test.txt").failedWith("is bound to the model");
    }

    private static String stories(long seed, int count) {
        Random random = new Random(seed);
        List<String> people = List.of("Ann", "Bo", "Cy", "Di");
        List<String> ports = List.of("Oslo", "Riga", "Cork", "Bari", "Vigo");
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            int[] who = random.ints(3, 0, people.size()).toArray();
            int asked = who[random.nextInt(who.length)];
            String answer = "";
            for (int line = 0; line < who.length; line++) {
                String port = ports.get(random.nextInt(ports.size()));
                answer = who[line] == asked ? port : answer;
                text.append((line + 1) + " " + people.get(who[line]) + " sailed to " + port + ".\n");
            }
            text.append("4 Where is " + people.get(asked) + "?\t" + answer + "\n");
        }
        return text.toString();
    }
}

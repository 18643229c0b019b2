package dev.engram.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.Source;
import dev.engram.machine.Model;
import dev.engram.training.internal.Examples;
import dev.engram.training.internal.pairs.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluationTest {
    private static final String INTERLEAVED = """
            {"question": "Where is Mary?", "answers": ["kitchen"]}
            {"id": "a", "text": "John went to the garden.", "time": "2020-01-02"}
            {"id": "b", "text": "John went to the office.", "time": "2020-01-01"}
            {"question": "Where is John?", "answers": ["garden"]}
            {"question": "Where is John?", "answers": ["office"], "as_of": "2020-01-01"}
            {"question": "Where is Mary?", "answers": [], "story": ["John went to the office."]}
            {"id": "a", "text": "John went to the hallway."}
            {"question": "Where is John?", "answers": ["bedroom", "Hallway"], "match": "any"}
            """;

    private final List<String> problems = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void readsNumberedStoriesWithoutTheirSupportingFacts() throws IOException {
        QuestionFile file = read(
                "1 A ran.\r\n2 Who ran? \tA\t1\r\n3\u00a0B ran.\r\nstray\r\n4 Who ran?\tA,B\t1 3\r\n1 C ran.\r\n2 Who?\tC");

        assertThat(file.questions())
                .containsExactly(
                        Question.about(List.of("A ran."), "Who ran?", List.of("A")),
                        Question.about(List.of("A ran.", "B ran."), "Who ran?", List.of("A", "B")),
                        Question.about(List.of("C ran."), "Who?", List.of("C")));
        assertThat(problems).singleElement().asString().contains("questions:4: expected a line number");
    }

    @Test
    void readsTabbedQuestionsEvenIfOneStartsWithANumber() throws IOException {
        assertThat(read("12 Monkeys stars who\tWillis, Bruce|Pitt\n").questions())
                .containsExactly(
                        new Question("12 Monkeys stars who", List.of("Willis, Bruce", "Pitt"), null, 0, null, null));
    }

    @Test
    void readsTabbedQuestionsAsASpreadsheetSavesThem() throws IOException {
        assertThat(read("A title\t\n\"Who is \"\"Q\"\"?\"\t\"a|b\"\t\n").questions())
                .containsExactly(new Question("Who is \"Q\"?", List.of("a", "b"), null, 0, null, null));
        assertThat(problems).singleElement().asString().contains("questions:1: the answer is missing");
    }

    @Test
    void aQuestionThatIsTooLongToAskIsAMalformedLine() throws IOException {
        assertThat(read("a".repeat(5000) + "\tb\nc?\td").questions()).hasSize(1);
        assertThat(problems).singleElement().asString().contains("questions:1: a question has at most 4096");
    }

    @Test
    void aTrainingStoryIsWhatTheStoreWouldHoldAtThatLine() throws IOException {
        List<Example> examples = Examples.of(List.of(read(INTERLEAVED)), documents(), problems::add);

        assertThat(examples)
                .extracting(example -> String.join(" ", example.story()).replace(" went to the", ""))
                .containsExactly(
                        "Mary kitchen.",
                        "John office. John garden. Mary kitchen.",
                        "John office.",
                        "John office.",
                        "John office. Mary kitchen. John hallway.");
    }

    @Test
    void questionsAboutTheSameDocumentsShareOneStory() throws IOException {
        List<Example> examples = Examples.of(List.of(read("a?\tb\nc?\td")), documents(), problems::add);
        assertThat(examples.get(1).story()).isSameAs(examples.get(0).story()).hasSize(1);
    }

    @Test
    void eachQuestionSeesOnlyItsOwnWorld() throws IOException {
        List<Question> stories = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            String place = i % 7 == 0 ? "garden" : "office";
            stories.add(Question.about(List.of("Mary went to the " + place + "."), "Where is Mary?", List.of(place)));
        }
        QuestionFile other = read("""
                {"question": "Where is John?", "answers": []}
                {"question": "Where is Mary?", "answers": ["kitchen"]}
                {"question": "Where is Mary?", "answers": ["cellar"]}
                """);
        try (Model model = Model.load("stories")) {
            Scores scores = Evaluation.DEFAULT.score(
                    model,
                    List.of(read(INTERLEAVED), QuestionFile.of(stories), other),
                    documents(),
                    problems::add,
                    (question, reply) -> {});
            assertThat(scores).isEqualTo(new Scores(128, 126 / 128.0, 127 / 128.0, 127 / 128.0, 127 / 128.0));
        }
    }

    @Test
    void marksFollowTheMatchAndTheScorer() {
        List<String> given = List.of("b", "A");
        assertThat(Scorer.EXACT.mark(given, List.of("a", "b"), Match.SET)).isEqualTo(new Scorer.Marks(true, true, 1));
        assertThat(Scorer.EXACT.mark(given, List.of("a", "b"), Match.SEQUENCE).right())
                .isFalse();
        assertThat(Scorer.EXACT.mark(given, List.of("a", "c"), Match.SET))
                .isEqualTo(new Scorer.Marks(false, false, 0.5));
        assertThat(Scorer.EXACT.mark(given, List.of("c", "b"), Match.ANY)).isEqualTo(new Scorer.Marks(true, true, 1));
        assertThat(Scorer.EXACT.mark(given, List.of(), Match.ANY).right()).isFalse();
        assertThat(Scorer.SQUAD
                        .mark(List.of("The U.S. Navy"), List.of("us  navy"), Match.ANY)
                        .right())
                .isTrue();
        assertThat(Scorer.SQUAD.mark(List.of("a red car"), List.of("bus", "big old red car"), Match.ANY))
                .isEqualTo(new Scorer.Marks(false, false, 2 / 3.0));
    }

    private List<Source> documents() throws IOException {
        return List.of(Source.of(Files.writeString(folder.resolve("world.txt"), "Mary went to the kitchen.")));
    }

    @Test
    void aHeaderRowIsNoPair() throws IOException {
        assertThat(read("Question\tAnswers\nWho?\tAnn").questions())
                .extracting(Question::text)
                .containsExactly("Who?");
        assertThat(problems).isEmpty();
    }

    @Test
    void aJsonListGetsOneMessageThatNamesTheMend() throws IOException {
        assertThat(read("[\n  {\n    \"question\": \"Who?\"\n  }\n]").questions())
                .isEmpty();
        assertThat(problems).singleElement().asString().contains("jq -c");
    }

    private QuestionFile read(String text) throws IOException {
        return QuestionFile.read(Files.writeString(folder.resolve("questions"), text), problems::add);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"question\": \"Where?\", \"answers\": [\"a\", 1], \"story\": [\"Ann went.\"], \"as_of\": \"2026-01-01\", \"match\": \"any\", \"chain\": [\"~r\"]}\n",
                "1 Mary went to the garden.\n2 Where is Mary?\tgarden\t1\n1 Bob sat.\n",
                "who directed [Up]\tPete Docter|Bob Peterson\n"
            })
    void damagedQuestionFiles(String seed, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("questions.txt");
        Random random = new Random(1);
        for (int i = 0; i < 600; i++) {
            byte[] damaged = Arrays.copyOf(seed.getBytes(UTF_8), 1 + random.nextInt(seed.length() + 4));
            for (int edit = random.nextInt(4); edit >= 0; edit--) {
                damaged[random.nextInt(damaged.length)] = random.nextBoolean()
                        ? (byte) random.nextInt(256)
                        : (byte) seed.charAt(random.nextInt(seed.length()));
            }
            Files.write(file, damaged);
            Throwable thrown = catchThrowable(() -> QuestionFile.read(file, problem -> {}));
            assertThat(thrown)
                    .satisfiesAnyOf(
                            failure -> assertThat(failure).isNull(),
                            failure -> assertThat(failure).isInstanceOf(InvalidInputException.class));
        }
    }
}

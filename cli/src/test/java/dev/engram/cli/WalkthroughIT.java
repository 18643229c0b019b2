package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Word;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Evidence;
import dev.engram.machine.LinkedName;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.Reply;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.Question;
import dev.engram.training.QuestionFile;
import dev.engram.training.Trained;
import dev.engram.training.Training;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's walk-through: from a user's triples and a few pairs to answers of three hops. */
class WalkthroughIT {
    private static final Path FILES = Path.of("../docs/walkthrough");
    private static final List<Source> TRIPLES = List.of(Source.of(FILES.resolve("company.csv")));
    private static final String THREE_HOPS = "Where does the manager of the team that owns billing live?";
    private static final List<String> PROGRESS = new ArrayList<>();

    @TempDir
    static Path folder;

    private static Trained trained;
    private static Engram engram;

    @BeforeAll
    static void teach() {
        List<Question> pairs = new ArrayList<>(
                QuestionFile.read(FILES.resolve("pairs.jsonl"), PROGRESS::add).questions());
        pairs.addAll(Collections.nCopies(
                4, new Question("Who owns [payments]?", List.of("Team Atlas"), null, 0, null, null)));
        pairs.addAll(Collections.nCopies(4, new Question("Who sold ledger?", List.of("Veltra"), null, 0, null, null)));
        trained = new Training(TrainingSettings.DEFAULT, null, null)
                .run(List.of(QuestionFile.of(pairs)), TRIPLES, PROGRESS::add, PROGRESS::add);
        engram = Engram.openOrCreate(folder, trained.model());
        engram.ingest(Space.DEFAULT, TRIPLES, false, PROGRESS::add);
    }

    @AfterAll
    static void close() {
        engram.close();
        trained.model().close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"programmer", "decomposer"})
    void eitherAnswererGivesThreeHopsWithEvidenceForEachAndAProgramThatGivesThemAgain(String answerer) {
        Reply reply = engram.ask(Space.DEFAULT, THREE_HOPS, AskOptions.DEFAULT.withAnswerer(answerer));

        assertThat(reply.answers()).map(Answer::text).containsExactly("Accra");
        assertThat(reply.answers().get(0).evidence())
                .map(Evidence::sentence)
                .containsExactly(
                        "Team Ember owns billing", "Team Ember managed_by Max Keller", "Max Keller lives_in Accra");
        assertThat(engram.run(Space.DEFAULT, reply.program(), AskOptions.DEFAULT)
                        .answers()
                        .get(0)
                        .evidence())
                .isEqualTo(reply.answers().get(0).evidence());
    }

    @Test
    void theDecomposerShowsHowItSplitTheQuestion() {
        Reply reply = engram.ask(Space.DEFAULT, THREE_HOPS, AskOptions.DEFAULT.withAnswerer("decomposer"));

        assertThat(reply.parts().stream().map(QuestionPart::step).collect(Collectors.joining(" ")))
                .isEqualTo(reply.program());
        assertThat(reply.parts().stream()
                        .flatMap(part -> Word.split(part.words().replace("_", "billing")).stream()))
                .map(Word::symbol)
                .containsExactlyInAnyOrderElementsOf(
                        Word.split(THREE_HOPS).stream().map(Word::symbol).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            How many services does Team Atlas own?           | 2
            What is the newest service of [team atlas]?      | search
            Which members of Team Atlas live in Oslo?        | Cora Lind
            Who do I call if a dependency of checkout is down? | Dev Rao
            """)
    void countsExtremesAndFiltersAreLearnedFromAnswersAlone(String question, String answer) {
        assertThat(Asking.answers(engram, Space.DEFAULT, question)).containsExactly(answer);
    }

    @Test
    void anInexactLinkIsShownWithTheOtherThingsThatItFits() {
        engram.write(
                "two",
                List.of(new Document(
                        "d",
                        null,
                        "",
                        null,
                        null,
                        null,
                        List.of(
                                Tuple.of("Team Atlas", "owns", "billing"),
                                Tuple.of("Atlas Bank", "launched", "1990")))));

        assertThat(engram.ask(Space.DEFAULT, "Who owns biling?", AskOptions.DEFAULT)
                        .names())
                .containsExactly(new LinkedName("biling", "billing", false, List.of()));
        assertThat(engram.ask("two", "How many services does [Atlas] own?", AskOptions.DEFAULT)
                        .names())
                .containsExactly(new LinkedName("Atlas", "Team Atlas", false, List.of("Atlas Bank")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Who owns payments?",
                "Who owns Oslo?",
                "What is the weather in Oslo?",
                "Who painted billing?",
                "???"
            })
    void whatWasNotTaughtOrIsNotKnownGetsNoAnswer(String question) {
        assertThat(Asking.answers(engram, Space.DEFAULT, question)).isEmpty();
    }

    @Test
    void trainingSaysWhichPairsItLeftOut() {
        assertThat(PROGRESS)
                .anyMatch(line -> line.contains("the triples lack their names"))
                .anyMatch(line -> line.contains("no program") && line.contains("Who sold ledger?"));
        assertThat(trained.domain().usable()).isBetween(48, 54);
    }
}

package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Space;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import dev.engram.machine.ScoredToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Questions about tables, through a store. */
class TableQuestionsTest {
    private static final String STAFF =
            "Name;Team;Salary\nAnn Lee;Atlas;4.100,50\nOmar Reyes;Birch;5.250,00\nUma Rao;Atlas;3.900,00\n";

    @TempDir
    Path folder;

    @Test
    void englishPicksTheTableAmongOthersAndBesideProse() throws IOException {
        Path documents = Files.createDirectory(folder.resolve("documents"));
        Files.copy(Path.of("../docs/walkthrough/sales.csv"), documents.resolve("sales.csv"));
        Files.writeString(documents.resolve("staff.csv"), STAFF);
        Files.writeString(documents.resolve("note.txt"), "Team Atlas owns billing.");
        try (Model model = Model.load("english");
                Engram engram = Engram.openOrCreate(folder.resolve("store"), model)) {
            engram.ingest(Space.DEFAULT, List.of(Source.of(documents)), false, problem -> {});
            Function<String, Reply> ask = question -> engram.ask(Space.DEFAULT, question, AskOptions.DEFAULT);

            Reply best = ask.apply("Which city has the highest revenue?");
            assertThat(best.answers()).extracting(Answer::text).containsExactly("Oslo");
            assertThat(best.answers().get(0).evidence())
                    .extracting(evidence ->
                            evidence.cell().row() + " " + evidence.cell().column())
                    .contains("2 Revenue", "2 City");
            assertThat(best.tokens()).extracting(ScoredToken::text).contains("largest", "Revenue");
            assertThat(engram.run(Space.DEFAULT, best.program(), AskOptions.DEFAULT)
                            .answers())
                    .extracting(Answer::text)
                    .containsExactly("Oslo");

            assertThat(ask.apply("What is the total salary in the Atlas team?").answers())
                    .extracting(Answer::text)
                    .containsExactly("8000.5");
            assertThat(ask.apply("How many cities are in the West region?").answers())
                    .extracting(Answer::text)
                    .containsExactly("2");
            assertThat(ask.apply("Who owns billing?").answers())
                    .extracting(Answer::text)
                    .containsExactly("Team Atlas");
            assertThat(ask.apply("Who painted the Mona Lisa?").answers()).isEmpty();

            assertThat(engram.ask(
                                    Space.DEFAULT,
                                    "How many rows are there?",
                                    AskOptions.DEFAULT.withTable("staff").withMinConfidence(0))
                            .answers())
                    .extracting(Answer::text)
                    .containsExactly("3");
            assertThatThrownBy(() -> engram.ask(Space.DEFAULT, "Who is first?", AskOptions.DEFAULT.withTable("budget")))
                    .hasMessageContaining("no table \"budget\"");
        }
    }
}

package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Tuple;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Questions about more than a program's budget lets it list. */
class LongListsTest {
    private static final String SPACE = "default";
    private static final String HOW_MANY = "How many services does Team Orchid own?";

    private Engram engram;

    @BeforeEach
    void open(@TempDir Path folder) {
        engram = Engram.openOrCreate(folder, null);
    }

    @AfterEach
    void close() {
        engram.close();
    }

    @Test
    void aCountOfGivenFactsIsExact() {
        writeFacts("first", 0, 30_000);
        writeFacts("overlapping", 20_000, 50_000);
        writeFacts("deleted", 45_000, 55_000);
        engram.delete(SPACE, List.of("deleted"));

        assertThat(Asking.answers(engram, SPACE, HOW_MANY)).containsExactly("50000");
        assertThat(run("(hop \"Team Orchid\" owns) (count v0)")).containsExactly("50000");
        assertThat(run("(hop \"Team Orchid\" owns) (is v0 \"service-9999\")")).containsExactly("unknown");
        assertThat(run("(hop \"Team Orchid\" owns) (except v0 \"service-0\") (count v1)"))
                .containsExactly("at least 24999");
    }

    @Test
    void aCountOfSentencesIsWholeOrSaysAtLeast() {
        writeSentences(40);
        assertThat(Asking.answers(engram, SPACE, HOW_MANY)).containsExactly("40");

        writeSentences(120);
        assertThat(Asking.answers(engram, SPACE, HOW_MANY))
                .singleElement()
                .asString()
                .matches("at least \\d+");
    }

    private void writeFacts(String id, int from, int to) {
        List<Tuple> facts = IntStream.range(from, to)
                .mapToObj(number -> Tuple.of("Team Orchid", "owns", "service-" + number))
                .toList();
        engram.write(SPACE, List.of(new Document(id, null, "", null, null, null, facts)));
    }

    private void writeSentences(int count) {
        List<String> starts =
                List.of("Bal", "Cor", "Dun", "Fen", "Gal", "Hol", "Jor", "Kel", "Lum", "Mar", "Nor", "Pel");
        List<String> ends = List.of("ara", "ito", "ome", "una", "ex", "ion", "eth", "ova", "ix", "ant");
        String text = IntStream.range(0, count)
                .mapToObj(i ->
                        "Team Orchid owns the service " + starts.get(i / ends.size()) + ends.get(i % ends.size()) + ".")
                .collect(Collectors.joining("\n"));
        engram.write(SPACE, List.of(new Document("services", null, text, null, null, null, List.of())));
    }

    private List<String> run(String program) {
        return engram.run(SPACE, program, AskOptions.DEFAULT).answers().stream()
                .map(Answer::text)
                .toList();
    }
}

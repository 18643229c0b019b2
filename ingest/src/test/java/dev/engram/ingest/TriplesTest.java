package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.CitedFact;
import dev.engram.index.Space;
import dev.engram.index.Tuple;
import dev.engram.machine.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Triples as people save them. */
class TriplesTest {
    private static final List<Tuple> CLEAN =
            List.of(Tuple.of("Monsters, Inc.", "made by", "Zoë \"Z\" Lee"), Tuple.of("Up", "year", "2009"));

    @TempDir
    Path folder;

    private final List<String> problems = new ArrayList<>();

    static Stream<Arguments> files() {
        return Stream.of(
                Arguments.of("a.txt", "Monsters, Inc.|made by|Zoë \"Z\" Lee\nUp|year|2009\n"),
                Arguments.of(
                        "a.csv",
                        "subject,relation,object\n\"Monsters, Inc.\",made by,\"Zoë \"\"Z\"\" Lee\"\nUp,year,2009"),
                Arguments.of(
                        "a.csv",
                        "\uFEFFOur films;;\r\n;;\r\nSubject; Relation; Object\r\nMonsters, Inc.;made by;Zoë \"Z\" Lee\r\n;;\r\nUp;year;2009;\r\n"),
                Arguments.of(
                        "a.tsv",
                        "note\tobject\trelation\tsubject\n\tZoë \"Z\" Lee\tmade by\tMonsters, Inc.\nsure\t2009\tyear\tUp\n"),
                Arguments.of("a.jsonl", """
                        {"facts": [["Monsters, Inc.", "made by", "Zoë \\"Z\\" Lee"]]}
                        {"subject": "Up", "relation": "year", "object": 2009}
                        """));
    }

    @ParameterizedTest
    @MethodSource("files")
    void everyFormGivesTheSameTriples(String name, String content) throws IOException {
        assertThat(ingest(name, content, null)).isEqualTo(CLEAN);
        assertThat(problems).isEmpty();
    }

    @Test
    void aMalformedLineIsNamedAndTheRestAreKept() throws IOException {
        List<Tuple> kept =
                ingest("a.csv", "subject,relation,object\na,b\n\"open,b,c\nMonsters, Inc.,b,c\nUp,year,2009\n", null);

        assertThat(kept).containsExactly(CLEAN.get(1));
        assertThat(problems)
                .map(problem -> problem.replaceFirst(".*a\\.csv:(\\d): expected subject,relation,object.*", "$1"))
                .containsExactly("2", "3", "4");
    }

    @Test
    void theRestOfACellWithALineBreakIsNoTriple() throws IOException {
        assertThat(ingest("a.csv", "subject,relation,object\n\"Toy\nStory\",year,1995\nUp,year,2009\n", null))
                .containsExactly(CLEAN.get(1));
        assertThat(problems).hasSize(2).allMatch(problem -> problem.contains("on one line"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[\n  {\"facts\": []},\n  {\"facts\": [[\"a\", \"b\", \"c\"]]}\n]",
                "[{\"text\": \"a\"}]",
                "\n{\n\"text\": \"a\"\n}"
            })
    void jsonThatIsNotInLinesGetsOneMessage(String json) throws IOException {
        assertThat(ingest("a.jsonl", json, null)).isEmpty();
        assertThat(problems).singleElement().asString().contains("put each object on a line of its own");
    }

    @Test
    void aCsvFileWithoutTheHeaderIsTriplesOnlyIfTheUserSaysSo() throws IOException {
        assertThat(ingest("a.csv", "Up,year,2009\n", null)).isEmpty();
        assertThat(ingest("a.csv", "Up,year,2009\n", Format.TRIPLES)).containsExactly(CLEAN.get(1));
    }

    private List<Tuple> ingest(String name, String content, Format format) throws IOException {
        Path file = Files.writeString(folder.resolve(name), content);
        try (Model model = Model.load("stories");
                Engram engram = Engram.openOrCreate(folder.resolve("store"), model)) {
            engram.ingest(Space.DEFAULT, List.of(new Source.Stored(file, format)), false, problems::add);
            return engram.read(Space.DEFAULT, space -> space.facts(null, null, 10)).items().stream()
                    .sorted(Comparator.comparing(CitedFact::order))
                    .map(cited -> cited.fact().tuple())
                    .toList();
        }
    }
}

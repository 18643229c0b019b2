package dev.engram.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.cli.Asking;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Metadata;
import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.Space;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Notation;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Evidence;
import dev.engram.machine.Model;
import dev.engram.machine.SearchOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What every checked-in store, backup and stream holds: some of each kind of thing that is stored. */
final class Sample {
    static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final Instant JANUARY = Instant.parse("2026-01-01T00:00:00Z");
    private static final Instant MARCH = Instant.parse("2026-03-01T00:00:00Z");

    private static final Document DIARY = new Document(
                    "diary/Zoë 日記",
                    "A diary",
                    "Then she went to the garden. Mary got the milk.\n\nMary dropped the milk.",
                    null,
                    "Mary went to the kitchen.",
                    "Zoë",
                    List.of(Tuple.of("Zoë", "keeps", "a diary")))
            .at(JANUARY);

    /** Too long for one record. */
    private static final String LONG =
            "John went to the kitchen." + "\n".repeat(70_000) + "Then he went to the office.";

    private static final String STAFF = "Name;Salary;Start\nAnn;4.100,50;2024-02-01\nOmar;5.250,00;2021-06-15\n";

    /** With what format 2 added. */
    private static final Document TURN = Document.of("turn", "Bill went to the cinema.")
            .withSpeaker("Zoë")
            .withThread("tea")
            .withMetadata(Metadata.of(Map.of("tags", List.of("old", 7))))
            .withLayout(List.of(new Sentence(
                    0, 24, List.of(), List.of("Diary", "Winter"), null, null, Times.micros(JANUARY), null, null)))
            .at(MARCH);

    private Sample() {}

    /** Leaves the space "moved" with the other model, in its second generation. */
    static void write(Engram engram, Model other) {
        engram.write("dropped", List.of(Document.of("old", "Fred went to the park.")));
        engram.dropSpace("dropped");
        engram.write(
                Space.DEFAULT,
                List.of(
                        DIARY,
                        Document.of("later", "Mary went to the bedroom.").at(MARCH),
                        Document.of("replaced", "Daniel went to the kitchen."),
                        Document.of("deleted", "Sandra went to the hallway."),
                        Document.of("long", LONG),
                        DocumentJson.ofTable("staff.csv", STAFF, Notation.UNSTATED)));
        engram.write(Space.DEFAULT, List.of(Document.of("replaced", "Daniel went to the bathroom.")));
        engram.await(engram.delete(Space.DEFAULT, List.of("deleted")), PATIENCE);
        engram.await(engram.write("moved", List.of(TURN, Document.of("a", "Bill went to the school."))), PATIENCE);
        engram.operations().reencode("moved", other);
    }

    static void check(Engram engram) {
        assertThat(engram.spaces()).extracting(Space::name).containsExactly(Space.DEFAULT, "moved");
        assertThat(engram.spaces()).extracting(Space::model).doesNotHaveDuplicates();
        assertThat(Asking.ids(engram, Space.DEFAULT))
                .containsExactly(DIARY.id(), "later", "long", "replaced", "staff.csv");
        assertThat(engram.read(Space.DEFAULT, view -> view.document(DIARY.id()))
                        .orElseThrow()
                        .withLayout(null))
                .isEqualTo(DIARY);
        assertThat(Asking.text(engram, Space.DEFAULT, "long")).isEqualTo(LONG);
        assertThat(engram.read(Space.DEFAULT, SpaceSnapshot::stats).sentences()).isEqualTo(10);

        assertThat(Asking.answers(engram, Space.DEFAULT, "Where is Mary?")).containsExactly("bedroom");
        assertThat(Asking.answers(engram, Space.DEFAULT, "Where is the milk?")).containsExactly("garden");
        assertThat(Asking.answers(engram, Space.DEFAULT, "Where is John?")).containsExactly("office");
        assertThat(Asking.answers(engram, Space.DEFAULT, "Where is Daniel?")).containsExactly("bathroom");
        assertThat(Asking.answers(engram, Space.DEFAULT, "Where is Sandra?")).isEmpty();
        assertThat(Asking.answers(engram, "moved", "Where is Bill?")).containsExactly("school");
        assertThat(engram.ask(Space.DEFAULT, "Where is Mary?", AskOptions.DEFAULT.withAsOf(MARCH.minusSeconds(1)))
                        .answers())
                .flatExtracting(Answer::evidence)
                .extracting(Evidence::sentence)
                .containsExactly("Then she went to the garden.");

        assertThat(engram.run(Space.DEFAULT, "(hop \"zoë\" keeps)", AskOptions.DEFAULT)
                        .answers())
                .extracting(Answer::text)
                .containsExactly("a diary");
        assertThat(Asking.ofTable(engram, Space.DEFAULT, "staff.csv", "(sum v0 Salary)"))
                .containsExactly("9350.5");
        assertThat(engram.<List<Passage>>read(Space.DEFAULT, view -> view.search("bathrooms", 5, Order.END)))
                .extracting(Passage::document)
                .containsExactly("replaced");

        assertThat(engram.operations().check(false)).satisfies(findings -> {
            assertThat(findings.truth()).isEmpty();
            assertThat(findings.index()).isEmpty();
        });
    }

    static void checkFormat2(Engram engram) {
        assertThat(engram.search(
                        "moved", "cinema", SearchOptions.DEFAULT.withFilter(Filter.NONE.withWhere("tags", "7"))))
                .singleElement()
                .extracting(Passage::thread, Passage::metadata, Passage::headings, Passage::time)
                .containsExactly("tea", TURN.metadata(), List.of("Diary", "Winter"), JANUARY);
    }

    /** A new sentence joins the old facts. */
    static void checkWriting(Engram engram) {
        engram.await(
                engram.write(
                        Space.DEFAULT,
                        List.of(Document.of("new", "Daniel got the milk.").at(MARCH))),
                PATIENCE);
        assertThat(Asking.answers(engram, Space.DEFAULT, "Where is the milk?")).containsExactly("bathroom");
    }
}

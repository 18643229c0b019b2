package dev.engram.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Filter;
import dev.engram.index.Metadata;
import dev.engram.index.Passage;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Evidence;
import dev.engram.machine.SearchOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchTest extends SearchingFixture {
    @TempDir
    Path folder;

    @Test
    void otherWordsForTheSameThingAreFoundAndOtherMattersAreNot() {
        write(
                said("fish", 0, "Wim", "We landed three salmon and a trout."),
                said("roof", 100, "Wim", "The roof leaks above the stairs."),
                said("tax", 200, "Wim", "My accountant filed the return."));

        assertThat(found("fish")).containsExactly("fish");
        assertThat(found("Is rain getting into the house?")).first().isEqualTo("roof");
        assertThat(engram.search(space, "taxes", SearchOptions.DEFAULT.withRerank(true)))
                .first()
                .extracting(Passage::document)
                .isEqualTo("tax");
        assertThat(found("Jupiter")).isEmpty();
        assertThat(found("?!")).isEmpty();
    }

    @Test
    void anIdentifierFindsNoLookAlike() {
        write(
                Document.of("one", "KLN-4471 is blocked by the kiln."),
                Document.of("other", "KLN-4417 is blocked by the glaze."));

        assertThat(found("kln-4471")).containsExactly("one");
        assertThat(found("What is KLN-4471 blocked by?")).containsExactly("one");
        assertThat(found("What is KLN-9 blocked by?")).isEmpty();
        assertThat(found("4417")).containsExactly("other");
    }

    @Test
    void aReplyIsFoundByItsQuestionAndShownBetweenItsNeighbours() {
        write(
                said("ask", 0, "Wim", "Where did you buy the anchor?").withThread("boat"),
                said("aside", 1, "Noor", "The printer is out of toner.").withThread("office"),
                said("reply", 600, "Noor", "At Brouwer's, in Harlingen.").withThread("boat"),
                said("thanks", 601, "Wim", "Thanks!").withThread("boat"));

        List<Passage> hits = search("Where did Noor buy the anchor?");

        assertThat(hits.get(0).document()).isEqualTo("reply");
        assertThat(hits.get(0).text())
                .isEqualTo("Wim: Where did you buy the anchor?\nNoor: At Brouwer's, in Harlingen.\nWim: Thanks!");
        assertThat(hits.get(0))
                .extracting(Passage::speaker, Passage::thread, Passage::time)
                .containsExactly("Noor", "boat", NOON.plusSeconds(36_000));
    }

    @Test
    void aFilterATimeBoundOrADeleteKeepsANeighboursTextOut() {
        write(
                said("a", 0, "Wim", "The safe's code is eleven."),
                said("b", 1, "Noor", "I varnished the mast."),
                said("c", 2, "Wim", "Splendid."));

        assertThat(search("mast").get(0).text()).contains("eleven", "Splendid");
        assertThat(search("mast", Filter.NONE.withSpeaker("noor")).get(0).text())
                .isEqualTo("Noor: I varnished the mast.");
        assertThat(engram.search(space, "mast", SearchOptions.DEFAULT.withAsOf(NOON.plusSeconds(60)))
                        .get(0)
                        .text())
                .contains("eleven")
                .doesNotContain("Splendid");
        engram.delete(space, List.of("a"));
        assertThat(search("mast").get(0).text()).contains("Splendid").doesNotContain("eleven");
    }

    @Test
    void withoutAThreadOnlyCloseMessagesWithEqualMetadataAreNeighbours() {
        Metadata deck = Metadata.of(Map.of("channel", "deck"));
        write(
                said("early", 0, "Wim", "Good morning.").withMetadata(deck),
                said("own", 45, "Noor", "I varnished the mast.").withMetadata(deck),
                said("elsewhere", 46, "Wim", "Lunch is ready.").withMetadata(Metadata.of(Map.of("channel", "galley"))),
                Document.of("note", "High tide at six.")
                        .at(NOON.plusSeconds(47 * 60))
                        .withMetadata(deck),
                said("next", 50, "Wim", "Splendid.").withMetadata(deck));

        assertThat(search("mast").get(0).text()).isEqualTo("Noor: I varnished the mast.\nWim: Splendid.");
    }

    @Test
    void aFilterAppliesBeforeRankingAndNarrowsAnswersListsAndDeletes() {
        engram.write(
                space,
                IntStream.range(0, 120)
                        .mapToObj(i -> said("many/" + i, i, "Wim", "Wim owns the ferry."))
                        .toList());
        write(said("rare", -500, "Noor", "I think that Joost owns the ferry, or some other boat.")
                .withMetadata(Metadata.of(Map.of("tags", List.of("rumour", 7)))));
        Filter rumours = Filter.NONE.withWhere("tags", "rumour").withWhere("tags", "7");

        assertThat(search("owns the ferry", Filter.NONE.withSpeaker("Noor")))
                .extracting(Passage::document)
                .containsExactly("rare");
        assertThat(engram.ask(
                                space,
                                "Who owns the ferry?",
                                AskOptions.DEFAULT.withMinConfidence(0).withFilter(rumours))
                        .answers())
                .flatExtracting(Answer::evidence)
                .extracting(Evidence::document)
                .containsOnly("rare");
        assertThat(engram.read(space, rumours, view -> view.documents("", null, 10))
                        .items())
                .extracting(DocumentSummary::speaker)
                .containsExactly("Noor");
        assertThat(engram.deleteWhere(space, Filter.NONE.withSpeaker("Wim").withSince(NOON.plusSeconds(60)), null)
                        .deleted())
                .isEqualTo(119);
        assertThat(Asking.ids(engram, space)).containsExactly("many/0", "rare");
    }

    @Test
    void aPageIsFoundByItsHeadingsWhichTakeNoPlace() throws IOException {
        Files.writeString(folder.resolve("kiln.md"), """
                # Pottery

                ## Kiln

                ### Loading

                Leave a finger's width between the pieces. Start from the back.

                ### Cooling

                Wait until the next morning.

                ## Glazes

                | Name | Cone |
                |---|---|
                | Tenmoku | 10 |
                """);
        engram.ingest(
                space,
                List.of(new Source.Stored(folder, null, Notation.UNSTATED)
                        .withMetadata(Metadata.of(Map.of("team", "clay")))),
                false,
                problem -> {});

        List<Passage> hits = search("kiln loading", Filter.NONE.withWhere("team", "clay"));

        assertThat(hits.get(0).headings()).containsExactly("Pottery", "Kiln", "Loading");
        assertThat(hits.get(0).text()).isEqualTo("Leave a finger's width between the pieces. Start from the back.");
        assertThat(hits).extracting(Passage::sentence).doesNotContain("Kiln", "Loading", "Pottery");
        assertThat(search("tenmoku cone").get(0).text()).isEqualTo("Name | Cone\n| Tenmoku | 10 |");
    }

    @Test
    void anEditedSentenceIsShownInItsParagraphAndAnEmptySectionIsStillFound() throws IOException {
        for (String heat : List.of("900", "950")) {
            Files.writeString(
                    folder.resolve("a.md"),
                    "# Log\n\n## KLN-1\n\n## KLN-2\n\nShut the door. Fire to " + heat
                            + " degrees. Go home.\n\n## See also\n");
            engram.ingest(space, List.of(Source.of(folder)), false, problem -> {});
        }

        assertThat(search("950").get(0).text()).contains("Shut the door. Fire to 950 degrees. Go home.");
        assertThat(search("KLN-1")).extracting(Passage::sentence).containsExactly("KLN-1");
        assertThat(search("log")).extracting(Passage::sentence).doesNotContain("See also");
    }

    @Test
    void everySentenceThatHasAllTheWordsIsAHit() {
        write(Document.of("log", "The heron came. It rained. The heron left."));

        assertThat(search("heron")).extracting(Passage::sentence).containsExactly("The heron came.", "The heron left.");
    }

    @Test
    void aNamedMonthFindsWhatWasSaidThen() {
        write(said("june", 0, "Wim", "I sailed to Texel."), said("july", 45_000, "Wim", "I sailed to Ameland."));

        assertThat(found("Where did Wim sail in June?")).first().isEqualTo("june");
        assertThat(found("Where did Wim sail in July 2025?")).first().isEqualTo("july");
    }

    @Test
    void whatIsDatedInTheFutureIsSeenOnlyAsOfThen() {
        Instant future = Instant.now().plus(Duration.ofDays(400));
        write(
                Document.of("past", "Joost owns the ferry.").at(NOON),
                Document.of("fast clock", "The ferry is red.").at(Instant.now().plusSeconds(120)),
                Document.of("future", "Femke owns the ferry.").at(future));

        assertThat(found("ferry")).containsExactlyInAnyOrder("past", "fast clock");
        assertThat(Asking.answers(engram, space, "Who owns the ferry?")).containsExactly("Joost");
        assertThat(engram.ask(space, "Who owns the ferry?", AskOptions.DEFAULT.withAsOf(future))
                        .answers())
                .extracting(Answer::text)
                .containsExactly("Femke");
    }

    @Test
    void anExportKeepsAllAndAnUnknownFieldIsToldOfOnce() throws IOException {
        String metadata = "{\"z\":1.50,\"a\":{\"b\":[true,null]},\"big\":12345678901234567890}";
        Path file = Files.writeString(
                folder.resolve("in.jsonl"),
                "{\"id\":\"a\",\"text\":\"# Boat\\n\\n## Mast\\n\\nIt is spruce.\",\"thread\":7,\"metadata\":"
                        + metadata + ",\"user\":\"u\"}\n"
                        + "{\"id\":\"b\",\"text\":\"Is the mast spruce?\",\"thread\":\"7\",\"user\":\"u\"}\n"
                        + "{\"id\":\"c\",\"text\":\"No.\",\"metadata\":\"none\"}\n");
        List<String> heard = new ArrayList<>();
        engram.ingest(space, List.of(Source.of(file)), false, new IngestListener() {
            @Override
            public void problem(String message) {
                heard.add(message);
            }

            @Override
            public void notice(String message) {
                heard.add(message);
            }
        });
        ByteArrayOutputStream export = new ByteArrayOutputStream();
        engram.operations().export(space, export, notice -> {});
        engram.ingest(
                space + "-copy",
                List.of(new Source.Piped("export", new ByteArrayInputStream(export.toByteArray()), Format.JSONL)),
                false,
                heard::add);

        assertThat(heard)
                .satisfiesExactly(
                        notice -> assertThat(notice).contains("in.jsonl", "\"user\"", "metadata"),
                        problem -> assertThat(problem).contains("in.jsonl:3", "must be an object"));
        assertThat(export.toString(UTF_8)).contains(metadata);
        assertThat(engram.search(space + "-copy", "spruce", SearchOptions.DEFAULT))
                .hasSize(2)
                .isEqualTo(search("spruce"));
        assertThat(search("spruce", Filter.NONE.withWhere("a.b", "true")))
                .singleElement()
                .extracting(hit -> hit.metadata().toString())
                .isEqualTo(metadata);
    }
}

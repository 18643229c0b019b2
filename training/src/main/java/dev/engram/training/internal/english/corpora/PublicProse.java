package dev.engram.training.internal.english.corpora;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The running text of the data sets that are for training: articles, abstracts and dialogue. */
public final class PublicProse {
    /** A paragraph under its title, or a turn with its speaker. */
    public record Paragraph(
            @Nullable String title, @Nullable String speaker, String text) {}

    private PublicProse() {}

    public static List<Paragraph> pages(Path data) throws IOException {
        List<JsonNode> pages = new ArrayList<>();
        for (String file : List.of(
                "squad/train-documents.jsonl", "films/documents.jsonl", "retrieval/dev/cranfield/documents.jsonl")) {
            pages.addAll(JsonLines.read(data.resolve(file)));
        }
        JsonLines.read(data.resolve("reading/natural-questions/nq-open-oracle.jsonl"))
                .forEach(line -> pages.add(line.at("/ctxs/0")));
        return pages.stream()
                .flatMap(page -> page.path("text")
                        .asText()
                        .lines()
                        .filter(line -> !line.isBlank())
                        .map(line -> new Paragraph(page.path("title").textValue(), null, line)))
                .toList();
    }

    public static List<Paragraph> turns(Path data) throws IOException {
        List<Paragraph> turns = new ArrayList<>();
        for (String file : List.of("friendsqa/friendsqa_dev.json", "friendsqa/friendsqa_tst.json")) {
            for (JsonNode turn :
                    JsonLines.read(data.resolve("reading").resolve(file)).get(0).findParents("utterance")) {
                turns.add(turn(
                        turn.at("/speakers/0").asText().split(" ", -1)[0],
                        turn.path("utterance").asText()));
            }
        }
        for (JsonNode turn :
                JsonLines.read(data.resolve("reading/molweni/test.json")).get(0).findParents("speaker")) {
            turns.add(turn(turn.path("speaker").asText(), turn.path("text").asText()));
        }
        return turns.stream().filter(turn -> !turn.text().isBlank()).toList();
    }

    /** Those files have a space before each mark. */
    private static Paragraph turn(String speaker, String text) {
        return new Paragraph(null, speaker.isBlank() ? null : speaker, text.replaceAll(" (?=[,.!?]|n't|'\\w)", ""));
    }
}

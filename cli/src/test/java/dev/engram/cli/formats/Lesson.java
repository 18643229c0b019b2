package dev.engram.cli.formats;

import dev.engram.index.Document;
import dev.engram.index.Tuple;
import dev.engram.ingest.Notation;
import dev.engram.ingest.Source;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.training.Question;
import java.util.List;
import java.util.stream.IntStream;

/** What a sample's {@code taught.model} has learned: one small thing for each learner, about parts and their bins. */
enum Lesson {
    TRIPLES(null, "Which bin has %s?"),
    DOCUMENTS("domain", "Where was %s put?"),
    TABLES("tables", "Where is %s kept?");

    private static final int PARTS = 24;

    final String answerer;
    private final String wording;

    Lesson(String answerer, String wording) {
        this.answerer = answerer;
        this.wording = wording;
    }

    Source documents() {
        return new Source.Given(
                switch (this) {
                    case TRIPLES ->
                        IntStream.range(0, PARTS)
                                .mapToObj(i -> new Document(
                                        part(i),
                                        null,
                                        "",
                                        null,
                                        null,
                                        null,
                                        List.of(
                                                Tuple.of(part(i), "bin", bin(i)),
                                                Tuple.of(part(i), "weight", "" + 7 * i))))
                                .iterator();
                    case DOCUMENTS ->
                        IntStream.range(0, PARTS)
                                .mapToObj(i -> Document.of(part(i), part(i) + " was put in " + bin(i) + "."))
                                .iterator();
                    case TABLES -> List.of(table()).iterator();
                });
    }

    List<Question> pairs() {
        return IntStream.range(0, PARTS)
                .mapToObj(i -> new Question(wording.formatted(part(i)), List.of(bin(i)), null, 0, null, null))
                .toList();
    }

    private static Document table() {
        StringBuilder csv = new StringBuilder("Part,Weight,Bin\n");
        IntStream.range(0, PARTS).forEach(i -> csv.append(part(i) + "," + 7 * i + "," + bin(i) + "\n"));
        return DocumentJson.ofTable("parts.csv", csv.toString(), Notation.UNSTATED);
    }

    private static String part(int number) {
        return "Part" + (char) ('a' + number);
    }

    private static String bin(int number) {
        return "Bin" + (char) ('z' - number);
    }
}

package dev.engram.training.internal.english.corpora;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.index.Document;
import dev.engram.index.internal.facts.Terms;
import dev.engram.ingest.internal.text.SentenceSplitter;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.internal.encode.prose.Range;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The training articles of SQuAD. */
public record Squad(List<Document> documents, List<Pair> pairs) {

    /**
     * A question.
     *
     * @param sentence the one in its paragraph that has the answer and most of the question's words
     */
    public record Pair(String question, String document, String title, String sentence, Range answer) {
        public String answerText() {
            return answer.of(sentence);
        }
    }

    /** Passes over the few questions whose answer runs across sentences. */
    public static Squad read(Path data) throws IOException {
        Map<String, Document> documents = new LinkedHashMap<>();
        try (InputStream in = Files.newInputStream(data.resolve("squad/train-documents.jsonl"))) {
            DocumentJson.readLines(in, UnknownFields.IGNORED)
                    .forEach(document -> documents.put(document.id(), document));
        }

        ObjectMapper json = new ObjectMapper();
        List<Pair> pairs = new ArrayList<>();
        for (String line : Files.readAllLines(data.resolve("squad/train.jsonl"))) {
            JsonNode node = json.readTree(line);
            Document document =
                    Objects.requireNonNull(documents.get(node.path("document").asText()));
            String question = node.path("question").asText().strip();
            String answer = node.path("answers").path(0).asText().strip();
            Pattern whole = Pattern.compile("(?<![\\p{L}\\p{N}])" + Pattern.quote(answer) + "(?![\\p{L}\\p{N}])");
            Set<String> asked = new HashSet<>(Terms.of(question));

            SentenceSplitter.split(document.text()).stream()
                    .map(span -> document.text().substring(span.start(), span.end()))
                    .filter(sentence -> whole.matcher(sentence).find())
                    .max(Comparator.comparingLong(sentence -> Terms.of(sentence).stream()
                            .distinct()
                            .filter(asked::contains)
                            .mapToLong(String::length)
                            .sum()))
                    .ifPresent(sentence -> {
                        MatchResult found =
                                whole.matcher(sentence).results().findFirst().orElseThrow();
                        pairs.add(new Pair(
                                question,
                                document.id(),
                                title(document),
                                sentence,
                                new Range(found.start(), found.end())));
                    });
        }
        return new Squad(List.copyOf(documents.values()), pairs);
    }

    private static String title(Document document) {
        return Objects.requireNonNull(document.title());
    }
}

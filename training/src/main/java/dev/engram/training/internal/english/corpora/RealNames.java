package dev.engram.training.internal.english.corpora;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A stock of names as they really are, with their commas, digits and small words: titles and answers of Natural Questions. */
public final class RealNames {
    private static final Pattern NAME = Pattern.compile("(?!List |History )\\p{Lu}[\\p{L}\\p{N} .,'&!:-]{1,38}");

    private RealNames() {}

    public static List<String> read(Path data) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Set<String> names = new LinkedHashSet<>();
        for (String line : Files.readAllLines(data.resolve("reading/natural-questions/nq-open-oracle.jsonl"))) {
            JsonNode node = json.readTree(line);
            node.findValuesAsText("title").forEach(title -> names.add(title.replaceFirst(" \\(.*", "")));
            node.path("answers").forEach(answer -> names.add(answer.asText()));
        }
        return names.stream()
                .filter(name -> NAME.matcher(name).matches() && !name.matches(".* \\p{Ll}+|.* [.,'].*|.*\\d{4}.*"))
                .toList();
    }
}

package dev.engram.training.everyday;

import dev.engram.machine.internal.clauses.Mood;
import dev.engram.training.Resource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A model-written sentence in the style of documentation, with questions about it. A line of {@code sentences.txt} is
 * the sentence in {@link Notation}, and then {@code || question => answer} for each question, with {@code -} for none.
 *
 * @param answers by question; empty if the sentence gives none
 */
public record Written(Marked marked, Map<String, String> answers) {
    public static List<Written> all() {
        return Resource.text("everyday/sentences.txt")
                .lines()
                .filter(line -> !line.isBlank())
                .map(Written::parse)
                .toList();
    }

    private static Written parse(String line) {
        String[] parts = line.split(" \\|\\| ", -1);
        Map<String, String> answers = new LinkedHashMap<>();
        for (int i = 1; i < parts.length; i++) {
            String[] pair = parts[i].split(" => ", 2);
            answers.put(pair[0].strip(), pair[1].strip().equals("-") ? "" : pair[1].strip());
        }
        return new Written(Notation.read(parts[0], Mood.ASSERTS, name -> "{" + name + "}"), answers);
    }
}

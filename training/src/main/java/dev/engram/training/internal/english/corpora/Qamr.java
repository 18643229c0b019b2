package dev.engram.training.internal.english.corpora;

import dev.engram.machine.internal.encode.prose.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The QAMR data set: questions on single sentences. */
public final class Qamr {
    /** A question whose answer is one run of words. */
    public record Pair(String sentence, String question, Range answer, int paragraph) {}

    private Qamr() {}

    public static List<Pair> read(Path data) throws IOException {
        Map<String, Tokenized> sentences = new HashMap<>();
        for (String line : Files.readAllLines(data.resolve("qamr/wiki-sentences.tsv"))) {
            String[] fields = line.split("\t", -1);
            sentences.put(fields[0], Tokenized.of(fields[1]));
        }
        Map<String, Integer> articles = new HashMap<>();
        List<Pair> pairs = new ArrayList<>();
        for (String file : List.of("qamr/dev.tsv", "qamr/test.tsv")) {
            for (String line : Files.readAllLines(data.resolve(file))) {
                String[] fields = line.split("\t", -1);
                Tokenized sentence = sentences.get(fields[0]);
                int[] tokens = Arrays.stream(fields[6].split(" ", -1))
                        .mapToInt(Integer::parseInt)
                        .sorted()
                        .toArray();
                int last = tokens[tokens.length - 1];
                if (sentence != null
                        && last - tokens[0] == tokens.length - 1
                        && last < sentence.tokens().size()) {
                    String paragraph = fields[0].substring(0, fields[0].lastIndexOf(':'));
                    articles.putIfAbsent(paragraph, articles.size());
                    pairs.add(new Pair(
                            sentence.text(),
                            fields[5],
                            sentence.range(tokens[0], last + 1),
                            articles.getOrDefault(paragraph, 0)));
                }
            }
        }
        return pairs;
    }

    /** The short answers to "who" and "what", as a stock of names and nouns. */
    public static List<String> phrases(List<Pair> pairs) {
        Pattern asksForThing =
                Pattern.compile("(Who|What|Where) (is|was|are|were|has|had)\\b(?!.*\\b(do|doing|done|kind|type)\\b).*");
        Pattern phrase = Pattern.compile("\\p{L}{4,}( \\p{L}{4,})?");
        return pairs.stream()
                .filter(pair -> asksForThing.matcher(pair.question()).matches())
                .map(pair -> pair.answer().of(pair.sentence()).replaceFirst("^(?i:the|an?) ", ""))
                .filter(answer -> phrase.matcher(answer).matches() && !answer.matches(".*(ed|ly)"))
                .distinct()
                .toList();
    }
}

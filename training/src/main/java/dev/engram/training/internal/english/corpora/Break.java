package dev.engram.training.internal.english.corpora;

import dev.engram.index.internal.facts.Terms;
import dev.engram.training.internal.english.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The questions of Break that come from HotpotQA and ComplexWebQuestions, each of which needs several facts. */
public final class Break {
    /** A question, its steps, and the operator of each. */
    public record Decomposed(String question, List<String> steps, String operators) {}

    private Break() {}

    /** Leaves out those that {@code multihop/test/hotpotqa} has too. */
    public static List<Decomposed> read(Path data) throws IOException {
        Set<List<String>> tested = JsonLines.read(data.resolve("multihop/test/hotpotqa/questions.jsonl")).stream()
                .map(line -> Terms.of(line.path("question").asText()))
                .collect(Collectors.toSet());
        return Csv.rows(data.resolve("reading/break/high-level-dev.csv")).stream()
                .filter(row -> Csv.field(row, "question_id").matches("(?:HOTPOT|CWQ)_.*"))
                .map(row -> new Decomposed(
                        Csv.field(row, "question_text").strip(),
                        Resource.split(Csv.field(row, "decomposition").replace("return ", ""), ";"),
                        Csv.field(row, "operators").replaceAll("[\\[\\]',]", "")))
                .filter(one -> !tested.contains(Terms.of(one.question())))
                .toList();
    }
}

package dev.engram.machine.internal.plan.rerank;

import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.cells.Numbers;
import dev.engram.machine.internal.cells.Spelling;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the reranker is told of each token of a beam, in the order of its programs. */
final class TokenFeatures {
    static final int COUNT = 22;

    final List<float[]> rows = new ArrayList<>();

    /** For each, the question's words that its program does not have, at equal shares. */
    final List<float[]> leftOut = new ArrayList<>();

    private final Beam<?> beam;
    private final List<String> keys;
    private final BitSet content = new BitSet();
    private final Map<String, List<String>> spellings = new HashMap<>();

    TokenFeatures(Beam<?> beam) {
        this.beam = beam;
        this.keys = beam.question().stream().map(Spelling::key).toList();
        IntStream.range(0, keys.size())
                .filter(i -> !Terms.isFunctionWord(beam.question().get(i)))
                .forEach(content::set);
        List<BitSet> covers = beam.candidates().stream().map(this::covered).toList();
        int most = covers.stream().mapToInt(BitSet::cardinality).max().orElse(0);
        List<List<String>> programs =
                beam.candidates().stream().map(Candidate::identity).toList();
        for (int i = 0; i < covers.size(); i++) {
            add(i, covers.get(i), most, programs);
        }
    }

    /** The word that stands for a token's text. */
    static String word(Token token) {
        List<Word> words = Spelling.split(token.text);
        return words.isEmpty() ? "" : words.get(words.size() - 1).symbol().key();
    }

    private void add(int number, BitSet covered, int most, List<List<String>> programs) {
        Candidate<?> candidate = beam.candidates().get(number);
        List<String> answers = candidate.answers();
        double probability = candidate.probability();
        double ofAnswers = beam.probability(answers);
        List<String> first = answers.isEmpty() ? List.of() : spelling(answers.get(0));
        float[] missing = new float[keys.size()];
        content.stream().filter(word -> !covered.get(word)).forEach(word -> missing[word] = 0.5f);
        for (int place = 0; place < candidate.tokens().size(); place++) {
            Token token = candidate.tokens().get(place);
            List<String> own = spelling(token.text);
            int at = place;
            String identity = token.identity();
            double[] row = {
                own.stream().anyMatch(keys::contains) ? 1 : 0,
                own.stream().filter(keys::contains).count() / Math.max(1.0, own.size()),
                probability,
                Math.log(probability) / 4,
                token.probability,
                Math.log(token.probability) / 2,
                programs.stream()
                                .filter(other ->
                                        at < other.size() && other.get(at).equals(identity))
                                .count()
                        / (double) programs.size(),
                programs.stream().filter(other -> other.contains(identity)).count() / (double) programs.size(),
                number == 0 ? 1 : 0,
                ofAnswers,
                Math.log(ofAnswers) / 4,
                Math.log1p((double) beam.candidates().stream()
                        .filter(other -> other.answers().equals(answers))
                        .count()),
                answers.size() > 1 ? 1 : 0,
                Math.log1p(answers.size()) / 2,
                !answers.isEmpty() && Numbers.isWhole(answers.get(0)) ? 1 : 0,
                answers.equals(List.of("0")) || answers.equals(List.of("1")) ? 1 : 0,
                !first.isEmpty() && keys.containsAll(first) ? 1 : 0,
                covered.cardinality() / (content.cardinality() + 1e-9),
                Math.min(3, most - covered.cardinality()),
                token.reach == 1 ? 1 : 0,
                Math.min(6, Math.log1p(token.reach)) / 3,
                place == candidate.tokens().size() - 1 ? 1 : 0
            };
            float[] floats = new float[COUNT];
            IntStream.range(0, COUNT).forEach(i -> floats[i] = (float) row[i]);
            rows.add(floats);
            leftOut.add(missing);
        }
    }

    private BitSet covered(Candidate<?> candidate) {
        BitSet covered = new BitSet();
        candidate
                .tokens()
                .forEach(token -> content.stream()
                        .filter(word -> spelling(token.text).contains(keys.get(word)))
                        .forEach(covered::set));
        return covered;
    }

    private List<String> spelling(String text) {
        return spellings.computeIfAbsent(text, Spelling::keys);
    }
}

package dev.engram.machine.internal.plan.rerank;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.machine.ScoredToken;
import dev.engram.machine.internal.layers.Lengths;
import dev.engram.machine.internal.layers.Lstm;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.layers.Windows;
import dev.engram.machine.internal.model.SavedNetwork;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Scores the programs of beams. Safe for many threads. */
public final class Reranker implements AutoCloseable {
    private static final int EMBEDDING = 16;
    private static final int WIDTH = 48;

    private final Vocabulary vocabulary;
    private final Weights weights;

    /** A beam that is not empty, ready for the network. */
    public record Prepared(Beam<?> beam, TokenFeatures features, List<String> words) {
        public static Prepared of(Beam<?> beam) {
            return new Prepared(
                    beam,
                    new TokenFeatures(beam),
                    tokens(beam).map(TokenFeatures::word).toList());
        }
    }

    /** A program's scores, summed over the beams that have it. */
    private static final class Tally<P> {
        final Candidate<P> candidate;
        final double[] tokens;
        double advantage;
        int beams;

        Tally(Candidate<P> candidate) {
            this.candidate = candidate;
            this.tokens = new double[candidate.tokens().size()];
        }

        List<ScoredToken> scored() {
            return IntStream.range(0, tokens.length)
                    .mapToObj(i -> new ScoredToken(
                            candidate.tokens().get(i).text, Math.round(100 * tokens[i] / beams) / 100.0))
                    .toList();
        }
    }

    public Reranker(SavedNetwork part) {
        this.vocabulary = new Vocabulary(part.vocabulary());
        this.weights = Weights.readOnly(part.weights());
    }

    /**
     * The programs of one question's beams, the best first. A program's scores are averaged over the beams. In one
     * that lacks it, it scores as that beam's worst does. The authors give it the mean, but a program that a beam has
     * left out is not an average one.
     */
    public <P> List<Ranked<P>> rank(List<Beam<P>> all) {
        List<Beam<P>> beams =
                all.stream().filter(beam -> !beam.candidates().isEmpty()).toList();
        if (beams.isEmpty()) {
            return List.of();
        }
        float[] scores;
        try (Pass pass = weights.newPass()) {
            scores = scores(pass, vocabulary, beams.stream().map(Prepared::of).toList(), Noise.NONE)
                    .toFloatArray();
        }
        Map<List<String>, Tally<P>> tallies = new LinkedHashMap<>();
        int at = 0;
        for (Beam<P> beam : beams) {
            Map<Tally<P>, Double> own = new LinkedHashMap<>();
            for (Candidate<P> candidate : beam.candidates()) {
                Tally<P> tally = tallies.computeIfAbsent(candidate.identity(), unused -> new Tally<>(candidate));
                double sum = 0;
                for (int i = 0; i < tally.tokens.length; i++) {
                    tally.tokens[i] += scores[at];
                    sum += scores[at++];
                }
                tally.beams++;
                own.merge(tally, sum, Math::max);
            }
            double worst = Collections.min(own.values());
            own.forEach((tally, score) -> tally.advantage += (score - worst) / beams.size());
        }
        double most = tallies.values().stream()
                .mapToDouble(tally -> tally.advantage)
                .max()
                .orElseThrow();
        double total = tallies.values().stream()
                .mapToDouble(tally -> Math.exp(tally.advantage - most))
                .sum();
        return tallies.values().stream()
                .map(tally -> new Ranked<>(tally.candidate, Math.exp(tally.advantage - most) / total, tally.scored()))
                .sorted(Comparator.comparingDouble(ranked -> -ranked.share()))
                .toList();
    }

    /**
     * [tokens]: a BiLSTM reads each program, a convolution its clauses, and a dense layer gives each token's score. That
     * is added to the token's log probability, so that before it has learned anything it ranks as the programmer does.
     */
    public static NDArray scores(Pass pass, Vocabulary vocabulary, List<Prepared> beams, Noise noise) {
        List<Token> tokens = beams.stream().flatMap(one -> tokens(one.beam)).toList();
        Lengths programs = new Lengths(beams.stream()
                .flatMap(one -> one.beam.candidates().stream())
                .map(Candidate::tokens)
                .toList());
        List<String> asked =
                beams.stream().flatMap(one -> one.beam.question().stream()).toList();
        float[] attention = new float[tokens.size() * asked.size()];
        float[] leftOut = new float[attention.length];
        long[] openings = new long[2 * tokens.size()];
        int row = 0;
        int start = 0;
        for (Prepared one : beams) {
            int length = one.beam.question().size();
            for (float[] missing : one.features.leftOut) {
                System.arraycopy(tokens.get(row).attention, 0, attention, row * asked.size() + start, length);
                System.arraycopy(missing, 0, leftOut, row * asked.size() + start, length);
                openings[2 * row] = start;
                openings[2 * row++ + 1] = length > 1 ? start + 1L : start;
            }
            start += length;
        }
        NDArray question =
                pass.embed("words", vocabulary, asked.stream().mapToInt(word -> noise.id(vocabulary, word)), EMBEDDING);
        NDArray learned = NDArrays.concat(
                new NDList(
                        pass.embed(
                                "words",
                                vocabulary,
                                tokens.stream().mapToInt(token -> vocabulary.id(kind(token))),
                                EMBEDDING),
                        pass.embed(
                                "words",
                                vocabulary,
                                beams.stream()
                                        .flatMap(one -> one.words.stream())
                                        .mapToInt(word -> noise.id(vocabulary, word)),
                                EMBEDDING),
                        pass.floats(attention, tokens.size(), asked.size()).matMul(question),
                        pass.floats(leftOut, tokens.size(), asked.size()).matMul(question),
                        pass.rows(question, LongStream.of(openings)).reshape(-1, 2L * EMBEDDING)),
                1);
        NDArray given = pass.matrix(
                beams.stream().flatMap(one -> one.features.rows.stream()).toList(), TokenFeatures.COUNT);
        NDArray context =
                Activation.relu(pass.linear("context", noise.thin(pass, learned).concat(given, 1), WIDTH, 2));
        NDArray read = context.add(Lstm.readBothWays(pass, "program", context, programs, WIDTH / 2));
        NDArray clauses = Windows.read(pass, "clauses", read, programs.starts(), 1);
        return pass.linear("score", pass.linear("dense", clauses, WIDTH).tanh(), 1, 0.05)
                .add(pass.matrix(
                        tokens.stream()
                                .map(token -> new float[] {(float) Math.log(token.probability) / 2})
                                .toList(),
                        1))
                .squeeze(1);
    }

    /** As it stands in the vocabulary, apart from the words. */
    public static String kind(Token token) {
        return "<" + token.kind + ">";
    }

    public static Stream<Token> tokens(Beam<?> beam) {
        return beam.candidates().stream().flatMap(candidate -> candidate.tokens().stream());
    }

    @Override
    public void close() {
        weights.close();
    }
}

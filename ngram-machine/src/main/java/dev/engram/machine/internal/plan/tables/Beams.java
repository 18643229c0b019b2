package dev.engram.machine.internal.plan.tables;

import static java.util.Objects.requireNonNull;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.cells.Measure;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Candidate;
import dev.engram.machine.internal.plan.rerank.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the most probable programs of some questions, by one policy, in the form that the reranker reads. */
public final class Beams {
    static final int WIDTH = 10;

    /** A program that is this much less probable than the best is not followed. */
    private static final double CUT = Math.log(1e-4);

    private static final int MOST_ANSWERS = 50;

    private final Policy policy;
    private final Encoding.Gaze gaze;

    /** The start of a program, with the log probabilities that its last move was chosen among. */
    private static final class Hypothesis {
        final Plan plan;
        final double score;
        final @Nullable Hypothesis before;
        float[] next = new float[0];

        Hypothesis(Plan plan, double score, @Nullable Hypothesis before) {
            this.plan = plan;
            this.score = score;
            this.before = before;
        }
    }

    private record Extension(Hypothesis from, Move move, double score) {}

    private Beams(Policy policy) {
        this.policy = policy;
        this.gaze = policy.encoding.gaze();
    }

    /**
     * A beam for each question.
     *
     * @param known for each, the plans that have been run, by their paths; it gains the new ones
     */
    public static List<Beam<Plan>> write(
            Weights weights, Vocabulary vocabulary, List<Menu> menus, List<Map<Long, Plan>> known) {
        try (Pass pass = weights.newPass()) {
            return new Beams(new Policy(pass, vocabulary, menus, Noise.NONE)).write(menus, known);
        }
    }

    private List<Beam<Plan>> write(List<Menu> menus, List<Map<Long, Plan>> known) {
        List<List<Hypothesis>> beams = new ArrayList<>(menus.stream()
                .map(menu -> List.of(new Hypothesis(menu.start, 0, null)))
                .toList());
        while (beams.stream().anyMatch(beam -> !live(beam).isEmpty())) {
            NDArray next = policy.next(beams.stream()
                    .map(beam -> live(beam).stream()
                            .map(hypothesis -> hypothesis.plan)
                            .toList())
                    .toList());
            float[] logs = next.toFloatArray();
            for (int i = 0; i < beams.size(); i++) {
                int at = (int) (i * next.size(1) * next.size(2));
                for (Hypothesis hypothesis : live(beams.get(i))) {
                    hypothesis.next =
                            Arrays.copyOfRange(logs, at, at + menus.get(i).moves.size());
                    at += (int) next.size(2);
                }
                beams.set(i, extended(beams.get(i), known.get(i)));
            }
        }
        return IntStream.range(0, menus.size())
                .mapToObj(i -> new Beam<>(
                        menus.get(i).phrase.spoken(),
                        beams.get(i).stream()
                                .map(hypothesis -> candidate(i, hypothesis))
                                .toList()))
                .toList();
    }

    private static List<Hypothesis> live(List<Hypothesis> beam) {
        return beam.stream().filter(hypothesis -> !hypothesis.plan.isFinished()).toList();
    }

    private static List<Hypothesis> extended(List<Hypothesis> beam, Map<Long, Plan> known) {
        double least = beam.isEmpty() ? 0 : beam.get(0).score + CUT;
        Stream<Hypothesis> longer = live(beam).stream()
                .flatMap(from -> from.plan.menu.moves.stream()
                        .filter(move -> from.plan.outcomes()[move.number] != Plan.BARRED
                                && from.score + from.next[move.number] > least)
                        .map(move -> new Extension(from, move, from.score + from.next[move.number])))
                .sorted(Comparator.comparingDouble(Extension::score).reversed())
                .limit(WIDTH)
                .map(step -> new Hypothesis(
                        known.computeIfAbsent(
                                step.from.plan.pathAfter(step.move),
                                path -> requireNonNull(step.from.plan.after(step.move))),
                        step.score,
                        step.from));
        return Stream.concat(beam.stream().filter(hypothesis -> hypothesis.plan.isFinished()), longer)
                .sorted(Comparator.comparingDouble(hypothesis -> -hypothesis.score))
                .limit(WIDTH)
                .toList();
    }

    private Candidate<Plan> candidate(int question, Hypothesis finished) {
        List<Token> tokens = new ArrayList<>();
        for (Hypothesis at = finished; at.before != null; at = at.before) {
            tokens.addAll(0, tokens(question, at.plan, at.before.next));
        }
        return new Candidate<>(finished.plan, tokens, finished.plan.answers(MOST_ANSWERS));
    }

    /** A move is chosen whole. Its verb's probability is that of all moves of the verb, and so on for its arguments. */
    private List<Token> tokens(int question, Plan plan, float[] logs) {
        Move move = plan.last();
        double ofVerb = 0;
        double ofColumn = 0;
        for (Move other : plan.menu.moves) {
            double probability = other.verb == move.verb ? Math.exp(logs[other.number]) : 0;
            ofVerb += probability;
            ofColumn +=
                    move.column() >= 0 && other.column() >= 0 && other.measure().equals(move.measure())
                            ? probability
                            : 0;
        }
        int rows = plan.rows.cardinality();
        List<Token> tokens = new ArrayList<>();
        tokens.add(new Token(move.verb.name(), move.verb.function, ofVerb, gaze.of(question, move.verb), rows));
        if (move.column() >= 0) {
            Measure measure = move.measure();
            String kind =
                    measure.isDate() ? "date" : measure.isPlain() ? "number" : measure.isUsable() ? "numbered" : "text";
            tokens.add(
                    new Token(kind, measure.name().text(), ofColumn / ofVerb, gaze.of(question, move.column()), rows));
        }
        double rest = move.column() < 0 ? 1 : Math.exp(logs[move.number]) / ofColumn;
        if (move.group != null) {
            tokens.add(new Token("group", move.group.name(), rest, gaze.of(question, move.group.index()), rows));
        }
        for (Anchor anchor : move.anchors) {
            float[] attention = new float[plan.menu.phrase.size()];
            Arrays.fill(attention, anchor.first(), anchor.last() + 1, 1f / Long.bitCount(anchor.words()));
            tokens.add(new Token(
                    anchor.kind().name(),
                    anchor.literal(),
                    Math.pow(rest, 1.0 / move.anchors.size()),
                    attention,
                    anchor.rows().cardinality()));
        }
        return tokens;
    }
}

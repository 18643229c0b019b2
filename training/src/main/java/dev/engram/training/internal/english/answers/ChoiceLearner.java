package dev.engram.training.internal.english.answers;

import dev.engram.ingest.Engram;
import dev.engram.machine.internal.layers.Logistic;
import dev.engram.machine.internal.plan.prose.Candidates;
import dev.engram.machine.internal.plan.prose.Merit;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.training.internal.descent.LinearDescent;
import dev.engram.training.internal.descent.WeightsFile;
import dev.engram.training.internal.english.search.LinearRanker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Fits the weights of the {@link Merit}s by which one of a compound question's solutions is chosen, to whether each was right. */
public final class ChoiceLearner {
    private static final int STEPS = 600;
    private static final double RATE = 0.05;
    private static final double DECAY = 5e-4;

    @SuppressWarnings("ArrayRecordComponent")
    private record Example(double[] merits, boolean isRight, double weight) {}

    private final List<Example> examples = new ArrayList<>();

    /** Asks a set's compound questions that have one answer. All of its questions together would have a weight in the loss. */
    public void add(Engram engram, AnswerSet set, double weight) {
        double each = weight
                / set.tasks().stream().mapToInt(task -> task.questions().size()).sum();
        set.writeInto(engram)
                .forEach((space, task) -> examples.addAll(task.questions().parallelStream()
                        .flatMap(posed -> rivals(engram, space, Decomposition.of(posed.question())).stream()
                                .map(rival -> new Example(
                                        Merit.ALL.stream()
                                                .mapToDouble(
                                                        merit -> rival.merits().getOrDefault(merit, 0.0))
                                                .toArray(),
                                        AnswerScores.f1(
                                                        rival.solution()
                                                                .answers()
                                                                .get(0)
                                                                .symbol()
                                                                .text(),
                                                        posed.answers())
                                                > 0.5,
                                        each)))
                        .toList()));
    }

    /** By the names of the merits. */
    public Map<String, Double> fit() {
        int[] signs = Merit.ALL.stream().mapToInt(Merit::sign).toArray();
        return WeightsFile.weights(
                Merit.ALL, LinearDescent.minimize(new double[signs.length], signs, STEPS, RATE, DECAY, this::gradient));
    }

    private static List<Candidates.Rival> rivals(Engram engram, String space, Decomposition question) {
        return question.aim() == Aim.WHAT && question.amount() == Amount.ONE && question.isCompound()
                ? engram.inspect(space, view -> Candidates.of(view, question))
                : List.of();
    }

    private double[] gradient(double[] weights) {
        double[] gradient = new double[weights.length];
        for (Example example : examples) {
            double slope = example.weight()
                    * (Logistic.of(LinearRanker.dot(example.merits(), weights)) - (example.isRight() ? 1 : 0));
            for (int i = 0; i < weights.length; i++) {
                gradient[i] += slope * example.merits()[i];
            }
        }
        return gradient;
    }
}

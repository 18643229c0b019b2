package dev.engram.training.internal.english.answers;

import dev.engram.index.Order;
import dev.engram.ingest.Engram;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.read.Claim;
import dev.engram.machine.internal.read.Confidence;
import dev.engram.machine.internal.read.ProseSteps;
import dev.engram.machine.internal.read.Signal;
import dev.engram.machine.internal.read.Signals;
import dev.engram.training.internal.descent.LinearDescent;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits {@link Confidence} to whether the claims for some questions were right. Each weight keeps its signal's {@linkplain Signal#sign sign}. */
public final class ConfidenceLearner {
    private static final int STEPS = 1500;
    private static final double RATE = 0.05;
    private static final double DECAY = 3e-5;

    /** A wrong claim counts so many times: a confident wrong answer is worse than none. The confidence errs on the low side by as much. */
    private static final double CAUTION = 1.1;

    /** One that was affirmed, and against which a later sentence gave some warning, counts so many times more: it is out of date. */
    private static final double OUTDATED = 3;

    /**
     * What is read from a page has its fitted odds halved. Its reader answers near misses readily, and this is the least that keeps
     * those under 5% on development data.
     */
    private static final double PAGE_DOUBT = Math.log(2.5);

    private static final double WARNING = -2.5;

    private static final Set<Signal> OF_PARTS = EnumSet.range(Signal.NESTED, Signal.BRIDGED);

    private final List<Example> examples = new ArrayList<>();

    private record Example(Signals signals, boolean isRight, double weight) {}

    /** Asks a set's questions, which together have a weight in the loss. */
    public void add(Engram engram, AnswerSet set, double weight) {
        Map<String, AnswerSet.Task> spaces = set.writeInto(engram);
        double each = weight
                / spaces.values().stream()
                        .mapToInt(task -> task.questions().size())
                        .sum();
        spaces.forEach((space, task) -> examples.addAll(task.questions().parallelStream()
                .flatMap(posed -> engram.inspect(space, view -> claims(new ProseSteps(view), posed)).stream()
                        .map(claim -> new Example(
                                claim.signals(), AnswerScores.isRight(claim.answer(), posed.answers()), each)))
                .toList()));
    }

    /** Those of each step that might be run for a question. */
    public static List<Claim> claims(ProseSteps prose, AnswerSet.Posed posed) {
        String question = posed.question();
        Decomposition parts = Decomposition.of(question);
        if (parts.aim() != Aim.WHAT) {
            return parts.aim() == Aim.WHETHER ? prose.checked(question, Order.END) : List.of();
        }
        if (posed.kind().equals("list")) {
            // Its whole spans would count as right even with a member that has left.
            return prose.listed(parts.split().whole(), Order.END);
        }
        List<Claim> claims = new ArrayList<>(prose.proposed(question, Order.END));
        claims.addAll(prose.matched(question, Order.END));
        if (parts.amount() == Amount.ONE && parts.isCompound()) {
            claims.addAll(prose.bridged(question, Order.END));
        } else if (parts.amount() == Amount.LIST
                || (parts.amount() == Amount.ONE && prose.hasSeveral(question, Order.END))) {
            claims.addAll(prose.listed(parts.split().whole(), Order.END));
        }
        return claims;
    }

    public Confidence fit() {
        // Or nothing would tell which of the two factors is which.
        double[] start = Signal.ALL.stream()
                .mapToDouble(signal -> signal == Signal.OPPOSED ? 1 : 0)
                .toArray();
        double[] weights = LinearDescent.minimize(
                start, Signal.ALL.stream().mapToInt(Signal::sign).toArray(), STEPS, RATE, DECAY, this::gradient);
        weights[Signal.ALL.indexOf(Signal.PAGE)] -= PAGE_DOUBT;
        return confidence(weights);
    }

    /** Of the cross-entropy of answers × (1 − over). */
    private double[] gradient(double[] weights) {
        Confidence confidence = confidence(weights);
        double[] gradient = new double[weights.length];
        for (Example example : examples) {
            double answers = confidence.answers(example.signals());
            double over = confidence.isOver(example.signals());
            double right = answers * (1 - over);
            double slope =
                    example.weight() * (example.isRight() ? -1 : cost(example.signals()) * right / (1 - right + 1e-9));
            // A claim for a nested question, or for part of a list, is wrong for so many other reasons that it teaches
            // only its own signals.
            boolean isPartial = Stream.of(Signal.NESTED, Signal.BRIDGED, Signal.LISTED)
                    .anyMatch(signal -> example.signals().get(signal) > 0);
            int at = 0;
            for (Signal signal : Signal.ALL) {
                boolean isTaught = !isPartial || OF_PARTS.contains(signal);
                gradient[at++] += isTaught
                        ? slope
                                * (signal.isOfChange() ? -over : 1 - answers)
                                * example.signals().get(signal)
                        : 0;
            }
        }
        return gradient;
    }

    /** A list that lacks a member is as wrong as one that has too many. */
    private static double cost(Signals wrong) {
        return wrong.get(Signal.LISTED) > 0
                ? 1
                : CAUTION
                        * (wrong.get(Signal.SURELY_AFFIRMED) > 0 && wrong.get(Signal.OPPOSED) > WARNING ? OUTDATED : 1);
    }

    private static Confidence confidence(double[] weights) {
        return new Confidence(
                IntStream.range(0, weights.length).boxed().collect(Collectors.toMap(Signal.ALL::get, i -> weights[i])));
    }
}

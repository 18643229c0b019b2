package dev.engram.training.internal.triples;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.plan.programmer.Attempt;
import dev.engram.machine.internal.plan.programmer.CodeAssist;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.programmer.Token;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.Score;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A pair, with its names taken in one way, and the buffer of the programs that were rewarded for it. */
final class Exercise {
    /** A program that gets a lower F1 earns nothing. */
    static final double LEAST_REWARD = 0.5;

    private static final int BUFFER = 12;

    private final Example pair;
    private final Mentions mentions;
    private final List<Span> spans;
    private final Phrasing question;
    private final Set<Symbol> answers;
    private final Map<List<Token>, Trace> buffer = new LinkedHashMap<>();
    private final Map<List<Token>, Double> totals = new HashMap<>();
    private double reward;

    Exercise(Example pair, Mentions mentions, List<Span> spans, Phrasing question) {
        this.pair = pair;
        this.mentions = mentions;
        this.spans = spans;
        this.question = question;
        this.answers = pair.answers().stream().map(Symbol::of).collect(Collectors.toSet());
    }

    Phrasing question() {
        return question;
    }

    CodeAssist assist(Scope scope, Repertoire repertoire) {
        return new CodeAssist(scope, repertoire, names());
    }

    double f1(Set<Symbol> given) {
        return Score.f1(given, answers);
    }

    /** The rewarded programs. The first is the most trusted. */
    List<Trace> buffer() {
        return List.copyOf(buffer.values());
    }

    /**
     * Rewards a program if none has done better. Answers are often incomplete, so the best F1 need not be 1.
     *
     * @return whether it is rewarded, and new
     */
    boolean offer(Attempt attempt) {
        double f1 = f1(attempt.answers());
        if (f1 < Math.max(LEAST_REWARD, reward)) {
            return false;
        }
        if (f1 > reward) {
            reward = f1;
            buffer.clear();
        }
        return buffer.size() < BUFFER && buffer.putIfAbsent(attempt.trace().tokens(), attempt.trace()) == null;
    }

    /** The same, for a program whose F1s over all exercises of the wording add up to a total. */
    void offer(Attempt attempt, double total) {
        if (offer(attempt)) {
            totals.put(attempt.trace().tokens(), total);
        }
    }

    /** Those of the buffer that do best on the whole wording, or all if none was tried on it. */
    List<Trace> soundest() {
        ToDoubleFunction<Trace> total = trace -> totals.getOrDefault(trace.tokens(), 0.0);
        double best = buffer().stream().mapToDouble(total).max().orElse(0);
        return buffer().stream()
                .filter(trace -> total.applyAsDouble(trace) >= best - 1e-9)
                .toList();
    }

    /** The same pair and names, with an empty buffer. */
    Exercise afresh() {
        return new Exercise(pair, mentions, spans, question);
    }

    /** Empties the buffer of all but one program. */
    void settleOn(Trace trace) {
        buffer.values().removeIf(other -> !other.equals(trace));
    }

    Example pair() {
        return pair;
    }

    Set<Symbol> answers() {
        return answers;
    }

    /** The F1 of the buffer's programs. */
    double reward() {
        return reward;
    }

    List<Symbol> names() {
        return spans.stream().map(mentions::written).toList();
    }

    /** The question with its names in brackets, each replaced as a function says. */
    String marked(UnaryOperator<Symbol> replacement) {
        return mentions.rewritten(
                spans, span -> replacement.apply(mentions.written(span)).text());
    }
}

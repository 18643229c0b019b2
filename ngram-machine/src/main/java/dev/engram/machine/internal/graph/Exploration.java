package dev.engram.machine.internal.graph;

import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.program.Budget;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.programmer.CodeAssist;
import dev.engram.machine.internal.programmer.Draft;
import dev.engram.machine.internal.programmer.Operation;
import dev.engram.machine.internal.programmer.Repertoire;
import dev.engram.machine.internal.programmer.Scope;
import dev.engram.machine.internal.programmer.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Systematic exploration: tries one question's programs, each once and the cheapest first, until its budget is spent. It
 * leaves out steps that change nothing, and programs that can no longer reach an answer.
 */
final class Exploration {
    static final Budget BUDGET = new Budget(120_000, 1500, null);
    private static final int MOST_TOKENS = 20_000;
    private static final int MOST_FOUND = 40;

    /** What a step costs beside the values that it starts from. */
    private static final int STEP_COST = 30;

    private final Exercise exercise;
    private final CodeAssist assist;
    private final boolean mayBeCount;

    /** The links by which a hop can arrive at an answer. */
    private final Set<Link> arrivals;

    private final PriorityQueue<Untried> queue =
            new PriorityQueue<>(Comparator.comparingLong(Untried::cost).thenComparingInt(Untried::number));
    private final List<Found> found = new ArrayList<>();
    private int queued;

    private record Untried(Draft draft, Token token, long cost, int number) {}

    private record Found(List<Token> program, double f1) {}

    private Exploration(Exercise exercise, Scope scope, Repertoire repertoire) {
        this.exercise = exercise;
        this.assist = exercise.assist(scope.with(BUDGET), repertoire);
        this.mayBeCount = exercise.answers().size() == 1
                && exercise.answers().iterator().next().key().matches("\\d+");
        this.arrivals = scope.facts().links(List.copyOf(exercise.answers()), scope.upTo()).keySet().stream()
                .map(Link::reversed)
                .collect(Collectors.toSet());
    }

    /** The programs that could be rewarded: the best first, and then the shortest. */
    static List<List<Token>> programs(Exercise exercise, Scope scope, Repertoire repertoire) {
        Exploration exploration = new Exploration(exercise, scope, repertoire);
        exploration.run();
        return exploration.found.stream()
                .sorted(Comparator.comparingDouble((Found one) -> -one.f1())
                        .thenComparingInt(one -> one.program().size()))
                .limit(MOST_FOUND)
                .map(Found::program)
                .toList();
    }

    private void run() {
        extend(assist.start(), 0);
        for (int tried = 0; tried < MOST_TOKENS && !queue.isEmpty(); tried++) {
            Untried next = queue.remove();
            Draft draft = assist.after(next.draft(), next.token());
            if (assist.executor().spent() >= BUDGET.facts()) {
                return;
            }
            if (draft != null && (!draft.pending().isEmpty() || isWorthGoingOn(next.draft(), draft))) {
                extend(draft, next.cost());
            }
        }
    }

    private void extend(Draft draft, long cost) {
        for (Token token : assist.options(draft)) {
            if (token instanceof Token.Stop) {
                double f1 = exercise.f1(draft.symbols());
                if (f1 >= Exercise.LEAST_REWARD) {
                    found.add(new Found(
                            Stream.concat(draft.tokens().stream(), Stream.of(token))
                                    .toList(),
                            f1));
                }
            } else if (mayArrive(draft, token)) {
                long more =
                        token instanceof Token.Call ? STEP_COST + draft.values().size() : 0;
                queue.add(new Untried(draft, token, cost + more, queued++));
            }
        }
    }

    private boolean mayArrive(Draft draft, Token token) {
        if (token instanceof Token.Call call && call.operation() == Operation.COUNT) {
            return mayBeCount;
        }
        boolean isLastHop = token instanceof Token.Cross
                && ((Token.Call) draft.pending().get(0)).operation().hops()
                && (draft.hops() + 1 == Repertoire.MOST_HOPS || draft.steps().size() + 1 == Repertoire.MOST_STEPS);
        return !isLastHop || mayBeCount || arrivals.contains(((Token.Cross) token).link());
    }

    private boolean isWorthGoingOn(Draft before, Draft after) {
        Step step = after.steps().get(after.steps().size() - 1);
        if (!(step instanceof Step.Hop || step instanceof Step.Count)
                && after.values().size() == before.values().size()) {
            return false;
        }
        return mayBeCount
                || after.hops() < Repertoire.MOST_HOPS
                || after.values().stream().anyMatch(value -> exercise.answers().contains(value.symbol()));
    }
}

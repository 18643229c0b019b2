package dev.engram.training.internal.triples;

import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.plan.programmer.CodeAssist;
import dev.engram.machine.internal.plan.programmer.Operation;
import dev.engram.machine.internal.plan.programmer.PartialProgram;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.programmer.Token;
import dev.engram.machine.internal.program.Budget;
import dev.engram.machine.internal.program.Step;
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
final class ProgramSearch {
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

    private record Untried(PartialProgram partial, Token token, long cost, int number) {}

    private record Found(List<Token> program, double f1) {}

    private ProgramSearch(Exercise exercise, Scope scope, Repertoire repertoire) {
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
        ProgramSearch exploration = new ProgramSearch(exercise, scope, repertoire);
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
            PartialProgram partial = assist.after(next.partial(), next.token());
            if (assist.executor().spent() >= BUDGET.facts()) {
                return;
            }
            if (partial != null && (!partial.pending().isEmpty() || isWorthGoingOn(next.partial(), partial))) {
                extend(partial, next.cost());
            }
        }
    }

    private void extend(PartialProgram partial, long cost) {
        for (Token token : assist.options(partial)) {
            if (token instanceof Token.Stop) {
                double f1 = exercise.f1(partial.symbols());
                if (f1 >= Exercise.LEAST_REWARD) {
                    found.add(new Found(
                            Stream.concat(partial.tokens().stream(), Stream.of(token))
                                    .toList(),
                            f1));
                }
            } else if (mayArrive(partial, token)) {
                long more = token instanceof Token.Call
                        ? STEP_COST + partial.values().size()
                        : 0;
                queue.add(new Untried(partial, token, cost + more, queued++));
            }
        }
    }

    private boolean mayArrive(PartialProgram partial, Token token) {
        if (token instanceof Token.Call call && call.operation() == Operation.COUNT) {
            return mayBeCount;
        }
        boolean isLastHop = token instanceof Token.Cross
                && ((Token.Call) partial.pending().get(0)).operation().hops()
                && (partial.hops() + 1 == Repertoire.MOST_HOPS
                        || partial.steps().size() + 1 == Repertoire.MOST_STEPS);
        return !isLastHop || mayBeCount || arrivals.contains(((Token.Cross) token).link());
    }

    private boolean isWorthGoingOn(PartialProgram before, PartialProgram after) {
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

package dev.engram.training.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.plan.tables.Anchor;
import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.Move;
import dev.engram.machine.internal.plan.tables.Plan;
import dev.engram.machine.internal.plan.tables.Verb;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Systematic exploration: it tries each of a question's programs once, the shortest first. It tries all with up to two
 * moves before their ending, and those of three whose moves the question's words all point to.
 */
final class TableSearch {
    /** In rows times plans, so that a large table gets fewer. */
    private static final long BUDGET = 20_000_000;

    private static final int MOST_PLANS = 6000;

    private final Map<BitSet, List<Move>> rewarded = new HashMap<>();
    private final List<Plan> found = new ArrayList<>();
    private final Menu menu;
    private final Map<Move, Predicate<BitSet>> endings;
    private long left;

    private TableSearch(Menu menu, Target target) {
        this.menu = menu;
        this.endings = target.endings(menu);
        this.left = Math.min(MOST_PLANS, BUDGET / Math.max(1, menu.grid.stored().rows()));
    }

    /** The programs that give the answers, up to a limit. Those that account for the most of the question come first. */
    static List<Plan> explore(Menu menu, Target target, int limit) {
        TableSearch explorer = new TableSearch(menu, target);
        List<Plan> level = explorer.endings.isEmpty() ? List.of() : List.of(menu.start);
        for (int depth = 0; !level.isEmpty(); depth++) {
            level.forEach(explorer::end);
            level = depth < Plan.DEEPEST ? explorer.extend(level, depth == Plan.DEEPEST - 1) : List.of();
        }
        IdentityHashMap<Plan, Double> worth = new IdentityHashMap<>();
        explorer.found.forEach(plan -> worth.put(plan, explorer.worth(plan)));
        return explorer.found.stream()
                .sorted(Comparator.comparingDouble(plan -> -requireNonNull(worth.get(plan))))
                .limit(limit)
                .toList();
    }

    private List<Plan> extend(List<Plan> plans, boolean onlyCued) {
        List<Move> moves = menu.moves.stream()
                .filter(move -> move.verb.kind != Verb.Kind.END && (!onlyCued || menu.isCued(move)))
                .toList();
        List<Plan> longer = new ArrayList<>();
        for (Plan plan : plans) {
            if (!onlyCued || plan.moves.stream().allMatch(menu::isCued)) {
                for (int i = 0; i < moves.size() && left > 0; i++) {
                    Plan next = plan.after(moves.get(i));
                    if (next != null) {
                        longer.add(next);
                        left--;
                    }
                }
            }
        }
        return longer;
    }

    /** Many plans reach the same rows, and those are tried once. */
    private void end(Plan plan) {
        List<Move> right = rewarded.computeIfAbsent(
                plan.rows,
                rows -> endings.entrySet().stream()
                        .filter(ending -> ending.getValue().test(rows))
                        .map(Map.Entry::getKey)
                        .toList());
        right.forEach(ending -> Stream.ofNullable(plan.after(ending)).forEach(found::add));
    }

    private double worth(Plan plan) {
        double worth = 0.7 * Long.bitCount(plan.explained() & menu.phrase.content());
        for (Move move : plan.moves) {
            worth += move.anchors.stream().mapToDouble(Anchor::strength).sum() - (menu.isCued(move) ? 1 : 1.5);
        }
        return worth;
    }
}

package dev.engram.training.internal.tables;

import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.Plan;
import dev.engram.training.internal.pairs.Example;
import java.util.List;

/**
 * A pair about a table, ready to learn from.
 *
 * @param found the programs that exploration found to give its answers
 */
record TableLesson(Example pair, Menu menu, Target target, List<Plan> found) {
    boolean isUsable() {
        return !found.isEmpty();
    }

    static TableLesson of(Example pair, Menu menu) {
        Target target = new Target(pair.answers());
        return new TableLesson(
                pair,
                menu,
                target,
                pair.answers().isEmpty() ? List.of() : TableSearch.explore(menu, target, Buffer.MOST));
    }
}

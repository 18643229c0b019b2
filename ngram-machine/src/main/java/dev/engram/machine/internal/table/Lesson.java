package dev.engram.machine.internal.table;

import dev.engram.machine.internal.model.Example;
import java.util.List;

/**
 * A pair about a table, ready to learn from.
 *
 * @param found the programs that exploration found to give its answers
 */
record Lesson(Example pair, Menu menu, Target target, List<Plan> found) {
    boolean isUsable() {
        return !found.isEmpty();
    }

    static Lesson of(Example pair, Menu menu) {
        Target target = new Target(pair.answers());
        return new Lesson(
                pair, menu, target, pair.answers().isEmpty() ? List.of() : Explorer.explore(menu, target, Buffer.MOST));
    }
}

package dev.engram.training.internal.tables;

import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Denotation;
import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.Move;
import dev.engram.machine.internal.plan.tables.Plan;
import dev.engram.machine.internal.plan.tables.Verb;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A question's expected answers, and which programs give them. */
final class Target {
    private final List<Denotation> expected;

    Target(List<String> answers) {
        this.expected =
                Denotation.distinct(answers.stream().map(Denotation::expected).toList());
    }

    boolean isMetBy(Plan plan) {
        return plan.isFinished() && isMetBy(plan.last(), plan.rows);
    }

    /** For each ending of a menu that could give the answers, the test of whether it does from some rows. */
    Map<Move, Predicate<BitSet>> endings(Menu menu) {
        Map<Integer, BitSet> holding = new HashMap<>();
        Map<Move, Predicate<BitSet>> endings = new LinkedHashMap<>();
        for (Move move : menu.moves) {
            if (move.givesCells()) {
                Column column = move.measure().column();
                BitSet right = holding.computeIfAbsent(
                        move.column(),
                        index -> column.rowsWith(value ->
                                expected.stream().anyMatch(column.denotations().get(value)::matches)));
                if (!right.isEmpty()) {
                    endings.put(move, rows -> rows.intersects(right) && isMetBy(move, rows));
                }
            } else if (move.verb.kind == Verb.Kind.END
                    && expected.size() == 1
                    && !Double.isNaN(expected.get(0).number())) {
                endings.put(move, rows -> isMetBy(move, rows));
            }
        }
        return endings;
    }

    private boolean isMetBy(Move ending, BitSet rows) {
        if (!ending.givesCells()) {
            return expected.size() == 1
                    && Math.abs(ending.amount(rows) - expected.get(0).number()) < Denotation.TOLERANCE;
        }
        Column column = ending.measure().column();
        BitSet given = ending.verb == Verb.HOP ? rows : column.commonest(rows, ending.verb == Verb.MODE);
        List<Denotation> answers = given.stream()
                .filter(row -> !column.isBlank(row))
                .map(column::value)
                .distinct()
                .limit(2L * expected.size() + 1)
                .mapToObj(column.denotations()::get)
                .toList();
        return answers.size() <= 2 * expected.size() && Denotation.agree(expected, answers);
    }
}

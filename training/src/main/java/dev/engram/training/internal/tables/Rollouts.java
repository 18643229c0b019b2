package dev.engram.training.internal.tables;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.Plan;
import dev.engram.machine.internal.plan.tables.Policy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** Whole programs under a {@link Policy}, which itself scores one move at a time. */
final class Rollouts {
    private Rollouts() {}

    /** [programs]: log π(program), for each question's finished plans in turn. */
    static NDArray logProbabilities(Pass pass, Policy policy, List<List<Plan>> programs) {
        List<Map<Long, Plan>> starts = programs.stream().map(Rollouts::starts).toList();
        NDArray logs = policy.next(
                starts.stream().map(own -> List.copyOf(own.values())).toList());
        int total = programs.stream().mapToInt(List::size).sum();
        long[] chosen = new long[total * (Plan.DEEPEST + 1)];
        float[] counted = new float[chosen.length];
        int row = 0;
        for (int i = 0; i < programs.size(); i++) {
            List<Long> paths = List.copyOf(starts.get(i).keySet());
            for (Plan program : programs.get(i)) {
                for (Plan plan = program; !plan.moves.isEmpty(); plan = plan.before()) {
                    int at = row * (Plan.DEEPEST + 1) + plan.moves.size() - 1;
                    chosen[at] = (i * logs.size(1) + paths.indexOf(plan.before().path)) * policy.mostMoves()
                            + plan.last().number;
                    counted[at] = 1;
                }
                row++;
            }
        }
        return logs.reshape(-1)
                .gather(pass.indices(chosen, chosen.length), 0)
                .mul(pass.floats(counted, counted.length))
                .reshape(total, Plan.DEEPEST + 1)
                .sum(new int[] {1});
    }

    /** One program for each question, drawn by its probability. It is unfinished if it came to a dead end. */
    static List<Plan> sample(Policy policy, List<Menu> menus, Random random) {
        List<Plan> plans =
                new ArrayList<>(menus.stream().map(menu -> menu.start).toList());
        for (int depth = 0; depth <= Plan.DEEPEST && !plans.stream().allMatch(Plan::isFinished); depth++) {
            float[] chances = policy.next(plans.stream()
                            .map(plan -> plan.isFinished() ? List.<Plan>of() : List.of(plan))
                            .toList())
                    .exp()
                    .toFloatArray();
            for (int i = 0; i < plans.size(); i++) {
                Plan plan = plans.get(i);
                int move = Rows.draw(chances, i, policy.mostMoves(), random);
                if (!plan.isFinished() && move < plan.menu.moves.size()) {
                    plans.set(i, Objects.requireNonNullElse(plan.after(plan.menu.moves.get(move)), plan));
                }
            }
        }
        return plans;
    }

    /** Every start of some programs, by its path. */
    private static Map<Long, Plan> starts(List<Plan> programs) {
        Map<Long, Plan> starts = new LinkedHashMap<>();
        for (Plan program : programs) {
            for (Plan plan = program; !plan.moves.isEmpty(); plan = plan.before()) {
                starts.putIfAbsent(plan.before().path, plan.before());
            }
        }
        return starts;
    }
}

package dev.engram.machine.internal.table;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Rows;
import dev.engram.machine.internal.nn.TextStates;
import dev.engram.machine.internal.nn.Vocabulary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** π(move | question, table, plan), for some questions, within one pass. */
final class Policy {
    private static final int WIDTH = Encoding.WIDTH;
    private static final int KEY = Encoding.KEY;

    final Encoding encoding;

    private final Pass pass;
    private final List<Menu> menus;

    Policy(Pass pass, Vocabulary vocabulary, List<Menu> menus, Noise noise) {
        this.pass = pass;
        this.menus = menus;
        this.encoding = new Encoding(pass, vocabulary, menus, noise);
    }

    /**
     * [questions, most plans, most moves]: the log probability of each next move.
     *
     * @param plans for each question; it may have none
     */
    NDArray next(List<List<Plan>> plans) {
        int count = menus.size();
        int most = plans.stream().mapToInt(List::size).max().orElseThrow();
        int moves = encoding.mostMoves;
        int longest = encoding.lengths.longest();
        long[] outcomes = new long[count * most * moves];
        float[] made = new float[outcomes.length];
        float[] open = new float[count * most * longest];
        float[] traits = new float[count * most * Plan.TRAITS];
        Arrays.fill(outcomes, Plan.BARRED);
        for (int i = 0; i < count; i++) {
            for (int at = i * most; at < i * most + plans.get(i).size(); at++) {
                Plan plan = plans.get(i).get(at - i * most);
                byte[] own = plan.outcomes();
                for (int move = 0; move < own.length; move++) {
                    outcomes[at * moves + move] = own[move];
                }
                for (Move move : plan.moves) {
                    made[at * moves + move.number] = 1;
                }
                for (long words = plan.open(), left = words; left != 0; left &= left - 1) {
                    open[at * longest + Long.numberOfTrailingZeros(left)] = 1f / Long.bitCount(words);
                }
                System.arraycopy(plan.traits(), 0, traits, at * Plan.TRAITS, Plan.TRAITS);
            }
        }
        NDArray known = NDArrays.concat(
                new NDList(
                        pass.floats(made, count, most, moves).matMul(encoding.moves),
                        pass.floats(open, count, most, longest).matMul(encoding.states),
                        pass.floats(traits, count, most, Plan.TRAITS).mul(pass.number(3))),
                2);
        NDArray state = Activation.relu(pass.linear("state", known, WIDTH, 0.7).add(encoding.summary));
        NDArray byOutcome = pass.linear("outcome", state, Plan.BARRED, 0.3)
                .concat(pass.floats(never(count * most), count, most, 1), 2)
                .gather(pass.indices(outcomes, count, most, moves), 2);
        return pass.linear("query", state, KEY, 0.4)
                .mul(pass.number(0.25))
                .matMul(encoding.moves.swapAxes(1, 2))
                .add(byOutcome)
                .logSoftmax(2);
    }

    /** [programs]: log π(program), for each question's finished plans in turn. */
    NDArray logProbabilities(List<List<Plan>> programs) {
        List<Map<Long, Plan>> starts = programs.stream().map(Policy::starts).toList();
        NDArray logs =
                next(starts.stream().map(own -> List.copyOf(own.values())).toList());
        int total = programs.stream().mapToInt(List::size).sum();
        long[] chosen = new long[total * (Plan.DEEPEST + 1)];
        float[] counted = new float[chosen.length];
        int row = 0;
        for (int i = 0; i < programs.size(); i++) {
            List<Long> paths = List.copyOf(starts.get(i).keySet());
            for (Plan program : programs.get(i)) {
                for (Plan plan = program; !plan.moves.isEmpty(); plan = plan.before()) {
                    int at = row * (Plan.DEEPEST + 1) + plan.moves.size() - 1;
                    chosen[at] = (i * logs.size(1) + paths.indexOf(plan.before().path)) * encoding.mostMoves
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
    List<Plan> sample(Random random) {
        List<Plan> plans =
                new ArrayList<>(menus.stream().map(menu -> menu.start).toList());
        for (int depth = 0; depth <= Plan.DEEPEST && !plans.stream().allMatch(Plan::isFinished); depth++) {
            float[] policy = next(plans.stream()
                            .map(plan -> plan.isFinished() ? List.<Plan>of() : List.of(plan))
                            .toList())
                    .exp()
                    .toFloatArray();
            for (int i = 0; i < plans.size(); i++) {
                Plan plan = plans.get(i);
                int move = Rows.draw(policy, i, encoding.mostMoves, random);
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

    private static float[] never(int count) {
        float[] never = new float[count];
        Arrays.fill(never, TextStates.NEVER);
        return never;
    }
}

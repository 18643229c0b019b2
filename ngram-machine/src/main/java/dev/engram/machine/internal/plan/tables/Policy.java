package dev.engram.machine.internal.plan.tables;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.TextStates;
import dev.engram.machine.internal.layers.Vocabulary;
import java.util.Arrays;
import java.util.List;

/** π(move | question, table, plan), for some questions, within one pass. */
public final class Policy {
    private static final int WIDTH = Encoding.WIDTH;
    private static final int KEY = Encoding.KEY;

    final Encoding encoding;

    private final Pass pass;
    private final List<Menu> menus;

    public Policy(Pass pass, Vocabulary vocabulary, List<Menu> menus, Noise noise) {
        this.pass = pass;
        this.menus = menus;
        this.encoding = new Encoding(pass, vocabulary, menus, noise);
    }

    /**
     * [questions, most plans, most moves]: the log probability of each next move.
     *
     * @param plans for each question; it may have none
     */
    public NDArray next(List<List<Plan>> plans) {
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

    public int mostMoves() {
        return encoding.mostMoves;
    }

    private static float[] never(int count) {
        float[] never = new float[count];
        Arrays.fill(never, TextStates.NEVER);
        return never;
    }
}

package dev.engram.machine.internal.encode.prose;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.DataType;
import dev.engram.machine.internal.layers.Pass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The likeliest role of each token of a sentence, for one of its predicates.
 *
 * @param scores the log probability of each token's role
 */
@SuppressWarnings("ArrayRecordComponent")
record Labelling(List<Role> roles, float[] scores) {
    private static final List<Role> ROLES = List.of(Role.values());

    /** What limits a token's role, as bits. */
    private static final int INNER = 1;

    private static final int PREDICATE = 2;
    private static final int PADDING = 4;
    private static final double[] STEPS = steps();

    /** @param inner the tokens that go on with a word */
    record Task(int tokens, int predicate, BitSet inner) {}

    /**
     * By Viterbi's algorithm, on the device, for all tasks at once. The predicate is of the relation, and a word's
     * tokens share their role.
     *
     * @param logits [rows, roles]: the tokens of one task after another
     */
    static List<Labelling> choose(Pass pass, NDArray logits, List<Task> tasks) {
        int count = tasks.size();
        int width = ROLES.size();
        int longest = tasks.stream().mapToInt(Task::tokens).max().orElseThrow();
        long[] rows = new long[longest * count];
        long[] limits = new long[rows.length];
        Arrays.fill(rows, logits.size(0));
        Arrays.fill(limits, PADDING);
        for (int i = 0, row = 0; i < count; i++) {
            Task task = tasks.get(i);
            for (int token = 0; token < task.tokens(); token++) {
                rows[token * count + i] = row++;
                limits[token * count + i] =
                        (task.inner().get(token) ? INNER : 0) | (token == task.predicate() ? PREDICATE : 0);
            }
        }
        // [longest, tasks, role]
        NDArray scores = pass.rows(
                pass.widen(logits).logSoftmax(1).concat(pass.doubles(new double[width], 1, width)),
                pass.indices(rows, longest, count));
        // [longest, tasks, role, role before]
        NDArray steps = pass.rows(
                        pass.doubles(STEPS, PADDING + 1, (long) width * width), pass.indices(limits, longest, count))
                .reshape(longest, count, width, width)
                .add(scores.expandDims(3));
        NDArray paths = likeliestPaths(pass, steps);
        long[] roles = paths.toLongArray();
        float[] chosen = scores.gather(paths, 2).toType(DataType.FLOAT32, false).toFloatArray();

        List<Labelling> labellings = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Labelling labelling =
                    new Labelling(new ArrayList<>(), new float[tasks.get(i).tokens()]);
            for (int token = 0; token < labelling.scores.length; token++) {
                labelling.roles.add(ROLES.get((int) roles[token * count + i]));
                labelling.scores[token] = chosen[token * count + i];
            }
            labellings.add(labelling);
        }
        return labellings;
    }

    /** [longest, tasks, 1] */
    private static NDArray likeliestPaths(Pass pass, NDArray steps) {
        double[] start = new double[ROLES.size()];
        Arrays.fill(start, 1, start.length, Double.NEGATIVE_INFINITY);
        NDArray best = pass.doubles(start, 1, start.length);
        Deque<NDArray> origins = new ArrayDeque<>();
        for (NDArray step : steps.split(steps.size(0))) {
            NDArray reached = step.squeeze(0).add(best.expandDims(1));
            origins.push(reached.argMax(2));
            best = reached.max(new int[] {2});
        }
        NDList path = new NDList(best.argMax(1).expandDims(1));
        while (origins.size() > 1) {
            path.add(origins.pop().gather(path.get(path.size() - 1), 1));
        }
        Collections.reverse(path);
        return NDArrays.stack(path);
    }

    /** [limits, role, role before]: 0 where the one may follow the other. In padding, a role stays as it is. */
    private static double[] steps() {
        DoubleStream.Builder steps = DoubleStream.builder();
        for (int limits = 0; limits <= PADDING; limits++) {
            for (Role role : ROLES) {
                for (Role before : ROLES) {
                    boolean allowed = limits == PADDING
                            ? role == before
                            : role.follows(before)
                                    && ((limits & PREDICATE) == 0 || role == Role.RELATION)
                                    && ((limits & INNER) == 0 || role.sharesWordWith(before));
                    steps.add(allowed ? 0 : Double.NEGATIVE_INFINITY);
                }
            }
        }
        return steps.build().toArray();
    }
}

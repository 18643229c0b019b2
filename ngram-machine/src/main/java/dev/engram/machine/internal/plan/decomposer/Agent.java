package dev.engram.machine.internal.plan.decomposer;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Lstm;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Deals each word of some texts to a part. Unlike the agent of "Learning to Decompose", it reads from both ends: "who directed" belongs to the
 * first, the second or the third part, depending on what follows.
 */
public final class Agent {
    private static final int MEMORY = 64;

    private final Pass pass;
    private final List<List<String>> texts;
    private final int parts;
    private final int longest;

    /** [texts, longest, parts]: log π(part | state). */
    private final NDArray policy;

    /** [texts, longest]: the reward that a linear regressor expects, from each state. */
    private final NDArray baseline;

    private final float[] probabilities;

    /**
     * One dealing of a text, and what it earned.
     *
     * @param deal each word's part
     */
    public record Rollout(int text, List<Integer> deal, double reward) {}

    public Agent(Pass pass, Words words, List<List<String>> texts, int parts) {
        this.pass = pass;
        this.texts = texts;
        this.parts = parts;
        NDArray observed = words.observed(texts);
        this.longest = (int) observed.size(1);
        NDArray states = Lstm.read(pass, "agent.forward", observed, MEMORY)
                .concat(reversed(Lstm.read(pass, "agent.backward", reversed(observed), MEMORY)), 2);
        NDArray hidden = Activation.relu(pass.linear("agent.hidden", states, MEMORY, 2));
        this.policy = pass.linear("agent.action", hidden, parts, 0.3).logSoftmax(2);
        this.baseline =
                pass.linear("agent.baseline", states.stopGradient(), 1, 0.1).squeeze(2);
        this.probabilities = policy.exp().toFloatArray();
    }

    /** The words of a text that a deal gives to one part. */
    public static List<String> part(List<String> text, List<Integer> deal, int part) {
        return IntStream.range(0, text.size())
                .filter(word -> deal.get(word) == part)
                .mapToObj(text::get)
                .toList();
    }

    /** Draws each word's part, or takes its most probable one if there is no source of chance. */
    public List<Integer> deal(int text, @Nullable Random random) {
        return IntStream.range(text * longest, text * longest + texts.get(text).size())
                .mapToObj(row -> random == null
                        ? Rows.argMax(probabilities, row, parts)
                        : Rows.draw(probabilities, row, parts, random))
                .toList();
    }

    /**
     * The mean over rollouts of −Σ (reward − baseline) log π(part), and of the baseline's squared error.
     *
     * @param curiosity the weight of the policy's entropy, which keeps it trying other deals
     */
    public NDArray loss(List<Rollout> rollouts, double curiosity) {
        float[] expected = baseline.toFloatArray();
        float[] advantages = new float[probabilities.length];
        float[] rewards = new float[expected.length];
        float[] visits = new float[expected.length];
        for (Rollout rollout : rollouts) {
            for (int word = 0; word < rollout.deal().size(); word++) {
                int row = rollout.text() * longest + word;
                advantages[row * parts + rollout.deal().get(word)] += (float) rollout.reward() - expected[row];
                rewards[row] += (float) rollout.reward();
                visits[row]++;
            }
        }
        NDArray visited = pass.floats(visits, texts.size(), longest);
        NDArray gain = policy.mul(pass.floats(advantages, texts.size(), longest, parts))
                .sum();
        NDArray entropy =
                policy.exp().mul(policy).sum(new int[] {2}).mul(visited).sum().neg();
        // Σ (b − R)², without the term that lacks b.
        NDArray error = baseline.mul(baseline.mul(visited)
                        .sub(pass.floats(rewards, texts.size(), longest).mul(pass.number(2))))
                .sum();
        return error.sub(gain).sub(entropy.mul(pass.number(curiosity))).div(pass.number(rollouts.size()));
    }

    /** Each text back to front, with its padding still after it. */
    private NDArray reversed(NDArray padded) {
        long[] rows = new long[texts.size() * longest];
        for (int row = 0; row < rows.length; row++) {
            int length = texts.get(row / longest).size();
            rows[row] = row % longest < length ? row + length - 1L - 2L * (row % longest) : row;
        }
        return pass.rows(padded.reshape(rows.length, -1), pass.indices(rows, texts.size(), longest));
    }
}

package dev.engram.machine.internal.plan.decomposer;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Lstm;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import java.util.List;

/** Names the relation of one part. The parts' answerers share nothing but the words' vectors. */
public final class SimpleAnswerer {
    private static final int MEMORY = 64;

    private SimpleAnswerer() {}

    /** [texts, classes]: logits. A text may be empty. */
    public static NDArray logits(Pass pass, Words words, int part, List<List<String>> texts, int classes, Noise noise) {
        String name = "answerer" + part;
        // Many rollouts give a part the same words.
        List<List<String>> distinct = texts.stream().distinct().toList();
        NDArray states = Lstm.read(pass, name, words.afterEdge(distinct), MEMORY);
        long[] lasts = texts.stream()
                .mapToLong(text -> distinct.indexOf(text) * states.size(1) + text.size())
                .toArray();
        NDArray last = noise.thin(pass, pass.rows(states.reshape(-1, MEMORY), pass.indices(lasts, lasts.length)));
        return pass.linear(
                name + ".class", Activation.relu(pass.linear(name + ".hidden", last, 2 * MEMORY, 2)), classes);
    }
}

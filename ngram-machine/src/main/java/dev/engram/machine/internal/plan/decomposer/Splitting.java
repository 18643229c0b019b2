package dev.engram.machine.internal.plan.decomposer;

import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import java.util.ArrayList;
import java.util.List;

/** The agent and the answerers together: from a question's words to a class for each part. Safe for many threads. */
public final class Splitting implements AutoCloseable {

    private final Vocabulary vocabulary;
    private final Weights weights;
    private final int parts;
    private final int classes;

    /**
     * What became of a question.
     *
     * @param parts each part's words
     * @param probability that all classes are right, as the answerers see it
     */
    public record Split(List<List<String>> parts, List<Integer> classes, double probability) {}

    public Splitting(SavedNetwork part, int parts, int classes) {
        this.vocabulary = new Vocabulary(part.vocabulary());
        this.weights = Weights.readOnly(part.weights());
        this.parts = parts;
        this.classes = classes;
    }

    /** The question has at least one word. */
    public Split split(List<String> question) {
        try (Pass pass = weights.newPass()) {
            Words words = new Words(pass, vocabulary, true, List.of(question), Noise.NONE);
            List<Integer> deal = new Agent(pass, words, List.of(question), parts).deal(0, null);
            List<List<String>> dealt = new ArrayList<>();
            List<Integer> named = new ArrayList<>();
            double probability = 1;
            for (int part = 0; part < parts; part++) {
                dealt.add(Agent.part(question, deal, part));
                float[] chances = SimpleAnswerer.logits(
                                pass, words, part, List.of(dealt.get(part)), classes, Noise.NONE)
                        .softmax(1)
                        .toFloatArray();
                named.add(Rows.argMax(chances, 0, classes));
                probability *= chances[named.get(part)];
            }
            return new Split(dealt, named, probability);
        }
    }

    @Override
    public void close() {
        weights.close();
    }
}

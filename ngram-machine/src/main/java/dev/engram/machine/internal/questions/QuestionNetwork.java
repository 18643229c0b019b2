package dev.engram.machine.internal.questions;

import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.encode.prose.TunedLayers;
import dev.engram.machine.internal.networks.Graph;
import dev.engram.machine.internal.networks.Layers;
import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.MiniLm;
import dev.engram.machine.internal.networks.OnnxNetwork;
import dev.engram.machine.internal.networks.Safetensors;
import java.util.List;
import java.util.function.Supplier;

/**
 * The decomposer's network, for questions, names and {@linkplain RelationWording wordings} of relations. Its texts are short, so it runs on a
 * processor whatever the backend. Safe for many threads.
 */
public final class QuestionNetwork {
    public static final TunedLayers LAYERS = new TunedLayers(4, 2);

    /** The columns of a token's tags: the logits of each {@link Use} and each {@link Kind}, of being in the innermost phrase, and of naming a relation. */
    public static final int KIND = Use.values().length;

    public static final int INNER = KIND + Kinds.COUNT;

    public static final int TELLING = INNER + 1;

    /** The columns of a text's kinds: the logits of each {@link Aim}, {@link Amount} and {@link Kind} of answer, of an inner phrase's being someone, and of needing two facts. */
    public static final int AMOUNT = Aim.values().length;

    public static final int WANTED = AMOUNT + Amount.values().length;
    public static final int SOMEONE = WANTED + Kinds.COUNT;
    public static final int COMPOUND = SOMEONE + 1;

    /**
     * A word's vector and a wording's have two parts. The product of the first parts, with {@link #PRIOR}, is the logit that the word names
     * the relation. That of the second parts is the logit that it leads from subject to object.
     */
    public static final int MEANING = MiniLm.WIDTH;

    public static final float PRIOR = -4;
    public static final int WAY = 16;

    public static final float SHARPNESS = 12f / MEANING;

    private static final Lazy<QuestionNetwork> SHIPPED = new Lazy<>(
            () -> new QuestionNetwork(() -> Safetensors.of(QuestionNetwork.class, "decomposer.safetensors")));

    private final OnnxNetwork network;

    /**
     * What it makes of one text.
     *
     * @param tags [tokens, TELLING + 1]
     * @param words [tokens, MEANING + WAY]
     * @param wording [MEANING + WAY], and then the ends
     * @param ends the logits of each {@link Kind} for a wording's subject, or for a name; and then for a wording's object
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Reading(float[] kinds, float[] tags, float[] words, float[] wording, float[] ends) {}

    /** @param weights is asked once, when the graph is made */
    public QuestionNetwork(Supplier<Safetensors> weights) {
        this.network = OnnxNetwork.of(graph -> outputs(new Layers(graph, weights.get())));
    }

    /** It comes with Engram, and is the same for every model. */
    static QuestionNetwork shipped() {
        return SHIPPED.get();
    }

    /** The text has a token. */
    public Reading read(Pieces text) {

        List<float[]> outputs = network.run(TunedLayers.inputs(text));

        return new Reading(outputs.get(0), outputs.get(1), outputs.get(2), outputs.get(3), outputs.get(4));
    }

    private static List<String> outputs(Layers layers) {
        Graph graph = layers.graph();
        String states = LAYERS.read(layers);
        String read = layers.windows(layers.exact(states, "narrow"), "tokens", 1, 2, 4, 1);
        String summary = graph.greatest(read);
        String words = graph.apply("Mul", layers.standardize(states, MEANING), graph.floats(SHARPNESS));
        String shares = graph.along(2, "Softmax", graph.transpose(layers.exact(read, "wording.share"), 0L, 2L, 1L));
        String ends = layers.exact(summary, "ends");
        return List.of(
                layers.exact(summary, "kinds"),
                layers.exact(read, "tags"),
                graph.along(2, "Concat", words, layers.exact(read, "word.way")),
                graph.along(
                        2,
                        "Concat",
                        layers.standardize(graph.apply("MatMul", shares, states), MEANING),
                        graph.apply("MatMul", shares, layers.exact(read, "wording.way")),
                        ends),
                ends);
    }
}

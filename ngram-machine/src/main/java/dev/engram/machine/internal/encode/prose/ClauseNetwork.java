package dev.engram.machine.internal.encode.prose;

import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Layers;
import dev.engram.machine.internal.networks.OnnxNetwork;
import dev.engram.machine.internal.networks.Safetensors;
import dev.engram.machine.internal.networks.Tensor;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The English encoder's network. It marks a sentence's predicates, and then gives every token a {@link Role} for each of them. Safe for many threads. */
public final class ClauseNetwork implements AutoCloseable {
    public static final TunedLayers LAYERS = new TunedLayers(2, 0);

    /** The columns of a token's marks: the logits of each {@link Mood} and each {@link Reference}, and then two more. */
    public static final int REFERENCE = Mood.values().length;

    public static final int PREDICATE = REFERENCE + Reference.values().length;
    public static final int PERSON = PREDICATE + 1;
    public static final int MARKS = PERSON + 1;

    /** The width of the state of a token for a predicate, and how much the product of their two states counts in it. */
    public static final int NARROW = 96;

    public static final float PRODUCT = 0.3f;

    private static final int DISTANCES = 8;
    private static final int COUNTS = 3;

    /** How many numbers {@link #path} has to choose from. */
    public static final int PATHS = 2 * (DISTANCES + COUNTS * COUNTS);

    private final Backend backend;
    private final OnnxNetwork marking;
    private final OnnxNetwork labelling;
    private final float[] paths;

    /** A row for each of a sentence's tokens: its marks, its state as a token, and its state as a predicate. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Reading(Pieces sentence, float[] marks, float[] tokens, float[] predicates) {}

    public ClauseNetwork(Safetensors weights, Backend backend) {
        this.backend = backend;
        this.paths = weights.values("role.path");
        this.marking = OnnxNetwork.of(graph -> {
            Layers layers = new Layers(graph, weights);
            String states = layers.windows(layers.dense(LAYERS.read(layers), "narrow"), "tokens", 1, 2, 4, 1);
            return Stream.of("marks", "role.token", "role.predicate")
                    .map(head -> layers.exact(states, head))
                    .toList();
        });
        this.labelling = OnnxNetwork.of(graph -> {
            Layers layers = new Layers(graph, weights);
            return List.of(
                    layers.exact(layers.windows(graph.input(OnnxNetwork.VECTORS), "role", 1, 2, 4, 8, 1), "role"));
        });
    }

    /** Each sentence has a token. */
    public List<Reading> read(List<Pieces> sentences) {
        List<List<float[]>> outputs =
                marking.run(backend, sentences.stream().map(TunedLayers::inputs).toList());
        return IntStream.range(0, sentences.size())
                .mapToObj(i -> new Reading(
                        sentences.get(i),
                        outputs.get(i).get(0),
                        outputs.get(i).get(1),
                        outputs.get(i).get(2)))
                .toList();
    }

    /**
     * For each sentence, the logits of the roles: [predicates, tokens, roles].
     *
     * @param predicates for each sentence, its predicates' tokens
     */
    public List<float[]> roles(List<Reading> readings, List<List<Integer>> predicates) {
        Iterator<List<float[]>> outputs = labelling
                .run(
                        backend,
                        IntStream.range(0, readings.size())
                                .filter(i -> !predicates.get(i).isEmpty())
                                .mapToObj(i -> Map.of(OnnxNetwork.VECTORS, pairs(readings.get(i), predicates.get(i))))
                                .toList())
                .iterator();
        List<float[]> logits = new ArrayList<>();
        predicates.forEach(
                own -> logits.add(own.isEmpty() ? new float[0] : outputs.next().get(0)));
        return logits;
    }

    /** Two numbers for what lies between a predicate and a token, on which side: how far it is, and how many predicates and commas. */
    public static int[] path(Pieces sentence, List<Integer> all, int predicate, int token) {
        int side = token < predicate ? 0 : PATHS / 2;
        int distance = Math.abs(token - predicate);
        int bucket = distance < 4 ? distance : Math.min(DISTANCES - 1, 33 - Integer.numberOfLeadingZeros(distance));
        int first = Math.min(token, predicate);
        int others = 0;
        for (int other : all) {
            others += other != predicate && other >= first && other <= first + distance ? 1 : 0;
        }
        int commas = sentence.commas(first, first + distance + 1);
        return new int[] {
            side + bucket, side + DISTANCES + Math.min(others, COUNTS - 1) * COUNTS + Math.min(commas, COUNTS - 1)
        };
    }

    @Override
    public void close() {
        marking.close();
        labelling.close();
    }

    private Tensor pairs(Reading reading, List<Integer> predicates) {
        int tokens = reading.sentence().tokens();
        float[] pairs = new float[predicates.size() * tokens * NARROW];
        int at = 0;
        for (int predicate : predicates) {
            for (int token = 0; token < tokens; token++) {
                int[] path = path(reading.sentence(), predicates, predicate, token);
                for (int i = 0; i < NARROW; i++) {
                    float own = reading.tokens()[token * NARROW + i];
                    float theirs = reading.predicates()[predicate * NARROW + i];
                    pairs[at++] = own
                            + theirs
                            + paths[path[0] * NARROW + i]
                            + paths[path[1] * NARROW + i]
                            + PRODUCT * own * theirs;
                }
            }
        }
        return Tensor.of(pairs, predicates.size(), tokens, NARROW);
    }
}

package dev.engram.machine.internal.networks;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The published nli-deberta-v3-xsmall with an <em>adapter</em>, in 8 bits: what a text says of a statement. The adapter adds a
 * product of two thin matrices to some of the published ones, and has the last layer. Safe for many threads.
 */
public final class VerifierNetwork {
    public static final int LAYERS = 12;
    public static final int HEADS = 6;
    public static final int WIDTH = 384;

    /** Of a pair. Within so many, each distance between two pieces has a vector of its own. */
    static final int MOST_PIECES = 128;

    /** A score is the sum of three products: of two pieces, and of each with their distance. */
    public static final float SCALE = (float) Math.sqrt(HEADS / (3.0 * WIDTH));

    public static final String WORDS = "deberta.embeddings.word_embeddings.weight";
    public static final String DISTANCES = "deberta.encoder.rel_embeddings.weight";

    /** The row there of the distance 0. */
    private static final int NO_DISTANCE = 256;

    /** The adapter's two matrices have the published one's name, with these before ".weight". */
    public static final String DOWN = ".down";

    public static final String UP = ".up";
    public static final String OUTPUT = "bearing";

    private static final int MOST_OF_TEXT = 512;
    private static final int MOST_OF_STATEMENT = 56;
    private static final long OPEN = 1;
    private static final long CLOSE = 2;
    private static final Lazy<Safetensors> PUBLISHED = new Lazy<>(() -> Safetensors.of(PinnedFile.VERIFIER));
    private static final Lazy<Unigrams> TOKENIZER = new Lazy<>(() -> new Unigrams(PinnedFile.VERIFIER_TOKENIZER));

    private final OnnxNetwork network;

    public VerifierNetwork(Safetensors adapter) {
        this.network = OnnxNetwork.of(graph -> outputs(graph, adapter));
    }

    public static Safetensors published() {
        return PUBLISHED.get();
    }

    /** The pieces of a pair. A long text loses its start. */
    public static long[] pieces(String text, String statement) {
        long[] stated =
                LongStream.of(pieces(statement)).limit(MOST_OF_STATEMENT).toArray();
        long[] told = pieces(text);
        long[] kept = Arrays.copyOfRange(told, Math.max(0, told.length + stated.length + 3 - MOST_PIECES), told.length);
        return Stream.of(new long[] {OPEN}, kept, new long[] {CLOSE}, stated, new long[] {CLOSE})
                .flatMapToLong(LongStream::of)
                .toArray();
    }

    private static long[] pieces(String text) {
        return TOKENIZER
                .get()
                .pieces(PieceTokenizer.start(text))
                .limit(MOST_OF_TEXT)
                .toArray();
    }

    /** The rows of {@link #DISTANCES} for keys that lie from so many pieces after their query to one fewer before it. */
    public static long[] distances(int pieces) {
        return LongStream.range(NO_DISTANCE - pieces, NO_DISTANCE + pieces).toArray();
    }

    /** For the {@link #pieces} of each pair, the adapter's outputs, as logits. */
    public List<float[]> judge(List<long[]> pairs, Backend backend) {
        List<Map<String, Tensor>> inputs = pairs.stream()
                .map(ids -> Map.of(OnnxNetwork.VECTORS, Tensor.rows(published().rows(WORDS, ids), WIDTH)))
                .toList();
        return network.runSideBySide(backend, inputs).stream()
                .map(outputs -> outputs.get(0))
                .toList();
    }

    private static List<String> outputs(Graph graph, Safetensors adapter) {
        Layers layers = new Layers(graph, new Parameters() {
            @Override
            public float[] values(String name) {
                return adapted(name, published(), adapter);
            }
        });
        String states = layers.normalize(graph.input(OnnxNetwork.VECTORS), "deberta.embeddings.LayerNorm");
        RelativeAttention attention = new RelativeAttention(layers, published(), states);
        for (int layer = 0; layer < LAYERS; layer++) {
            String own = "deberta.encoder.layer." + layer + ".";
            String attended = attention.attend(states, own + "attention.self.");
            // Only the first piece's last state is wanted.
            states = layer + 1 < LAYERS
                    ? layers.finish(attended, states, own)
                    : layers.finish(graph.slice(attended, 1, 0, 1), graph.slice(states, 1, 0, 1), own);
        }
        return List.of(layers.exact(graph.fused("Gelu", layers.exact(states, "pooler.dense")), OUTPUT));
    }

    private static float[] adapted(String name, Safetensors published, Safetensors adapter) {
        float[] matrix = (adapter.has(name) ? adapter : published).values(name);
        String stem = name.replace(".weight", "");
        if (adapter.has(stem + UP + ".weight")) {
            float[] up = adapter.values(stem + UP + ".weight");
            int rank = adapter.width(stem + UP + ".weight");
            int inputs = published.width(name);
            float[][] down = IntStream.range(0, rank)
                    .mapToObj(row -> adapter.rows(stem + DOWN + ".weight", row))
                    .toArray(float[][]::new);
            for (int i = 0; i < up.length; i++) {
                addTo(matrix, i / rank * inputs, up[i], down[i % rank]);
            }
        }
        return matrix;
    }

    private static void addTo(float[] matrix, int start, float factor, float[] row) {
        for (int i = 0; i < row.length; i++) {
            matrix[start + i] += factor * row[i];
        }
    }
}

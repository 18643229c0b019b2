package dev.engram.machine.internal.networks;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.huggingface.tokenizers.jni.CharSpan;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The published tinyroberta-squad2, in 8 bits: where in a text a question's answer starts and ends. Safe for many threads. */
public final class ReaderNetwork {
    private static final int LAYERS = 6;
    private static final int HEADS = 12;
    private static final int WIDTH = 768;
    private static final int MOST_PIECES = 384;
    private static final int MOST_OF_QUESTION = 64;
    private static final long OPEN = 0;
    private static final long CLOSE = 2;
    private static final int FIRST_POSITION = 2;
    private static final String EMBEDDINGS = "roberta.embeddings.";
    private static final Lazy<ReaderNetwork> SHARED = new Lazy<>(ReaderNetwork::new);

    private final Safetensors published = Safetensors.of(PinnedFile.READER);
    private final HuggingFaceTokenizer tokenizer = PieceTokenizer.load(PinnedFile.READER_TOKENIZER, MOST_PIECES);
    private final OnnxNetwork network = new OnnxNetwork(() -> graph(published), 1);

    /** A piece of the text, by its characters. Its logits are against those of there being no answer. */
    public record Piece(int start, int end, float opens, float closes) {}

    private ReaderNetwork() {}

    public static ReaderNetwork shared() {
        return SHARED.get();
    }

    /** Of a long text, only the pieces at its start. */
    public List<Piece> read(String question, String text) {
        long[] asked =
                LongStream.of(encode(question).getIds()).limit(MOST_OF_QUESTION).toArray();
        Encoding told = encode(text);
        long[] ids = Stream.of(new long[] {OPEN}, asked, new long[] {CLOSE, CLOSE}, told.getIds(), new long[] {CLOSE})
                .flatMapToLong(LongStream::of)
                .toArray();
        float[] vectors = published.rows(EMBEDDINGS + "word_embeddings.weight", ids);
        float[] places = published.rows(
                EMBEDDINGS + "position_embeddings.weight",
                LongStream.range(FIRST_POSITION, FIRST_POSITION + ids.length).toArray());
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] += places[i];
        }
        float[] logits = network.run(Map.of(), vectors, WIDTH);
        List<Piece> pieces = new ArrayList<>();
        int at = 2 * (asked.length + 3);
        for (CharSpan span : told.getCharTokenSpans()) {
            pieces.add(new Piece(
                    text.offsetByCodePoints(0, span.getStart()),
                    text.offsetByCodePoints(0, span.getEnd()),
                    logits[at] - logits[0],
                    logits[at + 1] - logits[1]));
            at += 2;
        }
        return pieces;
    }

    private Encoding encode(String text) {
        return tokenizer.encode(PieceTokenizer.start(text), false, false);
    }

    private static byte[] graph(Safetensors published) {
        Graph graph = new Graph();
        Layers layers = new Layers(graph, published::values);
        String segment = graph.floats(published.values(EMBEDDINGS + "token_type_embeddings.weight"));
        String states = layers.normalize(
                graph.apply("Add", graph.input(OnnxNetwork.VECTORS, TensorProto.DataType.FLOAT), segment),
                EMBEDDINGS + "LayerNorm");
        for (int layer = 0; layer < LAYERS; layer++) {
            String own = "roberta.encoder.layer." + layer + ".";
            FloatBuffer matrices = FloatBuffer.allocate(3 * WIDTH * WIDTH);
            FloatBuffer biases = FloatBuffer.allocate(3 * WIDTH);
            for (String map : List.of("query", "key", "value")) {
                matrices.put(published.values(own + "attention.self." + map + ".weight"));
                biases.put(published.values(own + "attention.self." + map + ".bias"));
            }
            String attended =
                    graph.attend(states, graph.round(matrices.array(), 3 * WIDTH), graph.floats(biases.array()), HEADS);
            states = layers.finish(attended, states, own);
        }
        return graph.build(layers.exact(states, "qa_outputs"));
    }
}

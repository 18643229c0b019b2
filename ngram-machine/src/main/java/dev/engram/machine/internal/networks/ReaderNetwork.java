package dev.engram.machine.internal.networks;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.huggingface.tokenizers.jni.CharSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
    private final float[] places = published.values(EMBEDDINGS + "position_embeddings.weight");
    private final HuggingFaceTokenizer tokenizer = PieceTokenizer.load(PinnedFile.READER_TOKENIZER, MOST_PIECES);
    private final OnnxNetwork network = OnnxNetwork.of(this::outputs);

    /** A piece of the text, by its characters. Its logits are against those of there being no answer. */
    public record Piece(int start, int end, float opens, float closes) {}

    private ReaderNetwork() {}

    public static ReaderNetwork shared() {
        return SHARED.get();
    }

    /** A text, and what is asked of it. */
    public record Task(String question, String text) {}

    /** For each, its text's pieces. Of a long text, only those at its start. */
    public List<List<Piece>> read(List<Task> tasks, Backend backend) {
        List<Encoding> texts = tasks.stream().map(task -> encode(task.text())).toList();
        List<List<float[]>> outputs = network.runAtOnce(
                backend,
                IntStream.range(0, tasks.size())
                        .mapToObj(i -> inputs(tasks.get(i).question(), texts.get(i)))
                        .toList());
        return IntStream.range(0, tasks.size())
                .mapToObj(i ->
                        pieces(tasks.get(i).text(), texts.get(i), outputs.get(i).get(0)))
                .toList();
    }

    private Map<String, Tensor> inputs(String question, Encoding told) {
        long[] asked =
                LongStream.of(encode(question).getIds()).limit(MOST_OF_QUESTION).toArray();
        long[] ids = Stream.of(new long[] {OPEN}, asked, new long[] {CLOSE, CLOSE}, told.getIds(), new long[] {CLOSE})
                .flatMapToLong(LongStream::of)
                .toArray();
        float[] vectors = published.rows(EMBEDDINGS + "word_embeddings.weight", ids);
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] += places[FIRST_POSITION * WIDTH + i];
        }
        return Map.of(OnnxNetwork.VECTORS, Tensor.rows(vectors, WIDTH));
    }

    private static List<Piece> pieces(String text, Encoding told, float[] logits) {
        List<Piece> pieces = new ArrayList<>();
        int at = logits.length - 2 * (told.getIds().length + 1);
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

    private List<String> outputs(Graph graph) {
        Layers layers = new Layers(graph, published);
        String segment = graph.floats(published.values(EMBEDDINGS + "token_type_embeddings.weight"));
        String states = layers.normalize(
                graph.apply("Add", graph.input(OnnxNetwork.VECTORS), segment), EMBEDDINGS + "LayerNorm");
        for (int layer = 0; layer < LAYERS; layer++) {
            states = layers.transform(states, "roberta.encoder.layer." + layer + ".", HEADS);
        }
        return List.of(layers.exact(states, "qa_outputs"));
    }
}

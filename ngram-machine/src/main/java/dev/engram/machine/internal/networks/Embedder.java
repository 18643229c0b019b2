package dev.engram.machine.internal.networks;

import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.Vector;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a text a vector: the mean of MiniLM's last states. Safe for many threads. */
public final class Embedder {
    private static final OnnxNetwork NETWORK =
            OnnxNetwork.of(graph -> List.of(MiniLm.shared().read(graph, MiniLm.LAYERS)));

    private Embedder() {}

    /** From each text's pieces, with the marks around them. On this thread alone. */
    public static List<Vector> embed(List<long[]> texts, Backend backend) {
        return NETWORK.run(backend, texts.stream().map(Embedder::inputs).toList()).stream()
                .map(outputs -> Vector.toward(sum(outputs)))
                .toList();
    }

    /** For one text that somebody waits for. It is never on a GPU, so that replicas with and without one find the same. */
    public static Vector embedAtOnce(long[] pieces) {
        return Vector.toward(
                sum(NETWORK.runAtOnce(Backend.CPU, List.of(inputs(pieces))).get(0)));
    }

    /** The sum over its pieces. */
    public static float[] states(String text) {
        return sum(NETWORK.run(inputs(text)));
    }

    /** [pieces × width] */
    public static float[] states(long[] pieces) {
        return NETWORK.run(inputs(pieces)).get(0);
    }

    private static Map<String, Tensor> inputs(String text) {
        return inputs(PieceTokenizer.encode(text).getIds());
    }

    private static Map<String, Tensor> inputs(long[] pieces) {
        return Map.of(OnnxNetwork.VECTORS, Tensor.rows(MiniLm.shared().inputs(pieces), MiniLm.WIDTH));
    }

    private static float[] sum(List<float[]> outputs) {
        float[] states = outputs.get(0);
        float[] sum = new float[Vector.WIDTH];
        for (int start = 0; start < states.length; start += Vector.WIDTH) {
            for (int i = 0; i < Vector.WIDTH; i++) {
                sum[i] += states[start + i];
            }
        }
        return sum;
    }

    /** Whether most of its letters are Latin. The networks learned English, and take any two Thai texts for alike. */
    public static boolean reads(String text) {
        return text.codePoints()
                        .filter(Character::isLetter)
                        .map(letter ->
                                letter < 0x80 || Character.UnicodeScript.of(letter) == Character.UnicodeScript.LATIN
                                        ? 1
                                        : -1)
                        .sum()
                > 0;
    }

    /** What the networks are shown of a passage, as in "Handbook > Leave: Ines: I take mine in May." */
    public static String describe(
            @Nullable String title, List<String> headings, @Nullable String speaker, String text) {
        return Stream.of(String.join(" > ", PassageSource.path(title, headings)), speaker, text)
                .filter(part -> part != null && !part.isEmpty())
                .collect(Collectors.joining(": "));
    }
}

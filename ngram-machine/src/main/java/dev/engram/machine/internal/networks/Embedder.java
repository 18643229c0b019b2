package dev.engram.machine.internal.networks;

import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.Vector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a text a vector: the mean of MiniLM's last states. Safe for many threads. */
public final class Embedder {
    private static final Lazy<OnnxNetwork> NETWORK =
            new Lazy<>(() -> new OnnxNetwork(() -> FusedGraph.of(PinnedFile.MINI_LM.read()), 1));

    /** A short text gains nothing from more threads than these. */
    private static final Lazy<OnnxNetwork> SPREAD = new Lazy<>(() -> new OnnxNetwork(
            () -> FusedGraph.of(PinnedFile.MINI_LM.read()),
            Math.min(4, Runtime.getRuntime().availableProcessors())));

    private static final AtomicInteger CALLS = new AtomicInteger();

    private Embedder() {}

    /** Empty for a text that the network {@linkplain #reads cannot read}. */
    public static Optional<Vector> embed(String text) {
        return reads(text) ? Optional.of(Vector.toward(states(text))) : Optional.empty();
    }

    /** The same for a text that somebody waits for. If no other is being read, several processors share the work. */
    public static Optional<Vector> embedAtOnce(String text) {
        return reads(text) ? Optional.of(Vector.toward(states(text, true))) : Optional.empty();
    }

    /** The sum over its pieces. */
    public static float[] states(String text) {
        return states(text, false);
    }

    private static float[] states(String text, boolean urgent) {
        long[] pieces = PieceTokenizer.encode(text).getIds();
        float[] states;
        try {
            states = (CALLS.incrementAndGet() == 1 && urgent ? SPREAD : NETWORK)
                    .get()
                    .run(Map.of(
                            "input_ids",
                            pieces,
                            "positions",
                            LongStream.range(0, pieces.length).toArray()));
        } finally {
            CALLS.decrementAndGet();
        }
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

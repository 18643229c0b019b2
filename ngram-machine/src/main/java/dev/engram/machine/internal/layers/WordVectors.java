package dev.engram.machine.internal.layers;

import dev.engram.machine.internal.networks.MiniLm;
import java.util.List;

/** A pretrained vector of length 1 for any word: the sum of its pieces' in MiniLM. No transformer layer is run. */
public final class WordVectors {
    public static final int WIDTH = MiniLm.WIDTH;

    private static final int MAX_PIECES = 16;
    private static final int LONGEST_KEPT = 100;

    /** About 15 MB when it is full. */
    private static final Memo<String, float[]> RECENT = new Memo<>(10_000);

    private WordVectors() {}

    /** The caller must not change it. */
    public static float[] of(String word) {
        return word.length() > LONGEST_KEPT ? compute(word) : RECENT.get(word, WordVectors::compute);
    }

    /** Adds a multiple of a word's vector to the {@link #WIDTH} values from an index on. */
    public static void add(String word, float scale, float[] to, int at) {
        float[] vector = of(word);
        for (int i = 0; i < WIDTH; i++) {
            to[at + i] += scale * vector[i];
        }
    }

    /** The cosine of the nearest two words of two lists, or 0. */
    public static double likeness(List<String> some, List<String> others) {
        return some.stream()
                .flatMapToDouble(one -> others.stream().mapToDouble(other -> Sense.cosine(of(one), of(other))))
                .reduce(0, Math::max);
    }

    private static float[] compute(String word) {
        float[] vector = new float[WIDTH];
        WordPieces.split(word, MAX_PIECES).forEach(piece -> MiniLm.shared().addPiece(piece.id(), vector));
        return Sense.unit(vector);
    }
}

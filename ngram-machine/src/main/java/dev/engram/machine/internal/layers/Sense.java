package dev.engram.machine.internal.layers;

import dev.engram.machine.internal.networks.Embedder;
import dev.engram.machine.internal.networks.MiniLm;
import dev.engram.machine.internal.networks.Teamwork;
import java.util.ArrayList;
import java.util.List;

/** What the published {@link MiniLm} makes of a short text. All of its vectors have length 1. */
public final class Sense {
    private static final int PIECES_A_WORD = 6;

    private static final Memo<List<String>, Sense> RECENT = new Memo<>(1024);

    private final List<float[]> words = new ArrayList<>();
    private final float[] whole;

    /** @param starts the first row of the text, of each of its words, of its end mark, and of what follows it */
    private Sense(float[] states, List<Integer> starts) {
        for (int i = 1; i + 2 < starts.size(); i++) {
            words.add(mean(states, starts.get(i), starts.get(i + 1)));
        }
        whole = mean(states, starts.get(0), starts.get(starts.size() - 1));
    }

    /** Reads up to 80 words. */
    public static Sense of(List<String> text) {
        return RECENT.get(text, Sense::read);
    }

    /** It shares them among the processors. */
    public static List<Sense> ofEach(List<List<String>> texts) {
        return Teamwork.map(texts, Sense::read);
    }

    private static Sense read(List<String> text) {
        List<Integer> pieces = new ArrayList<>(List.of(WordPieces.START));
        List<Integer> starts = new ArrayList<>(List.of(0));
        for (String word : text) {
            starts.add(pieces.size());
            WordPieces.split(word, PIECES_A_WORD).forEach(piece -> pieces.add(piece.id()));
        }
        starts.add(pieces.size());
        pieces.add(WordPieces.SEPARATOR);
        starts.add(pieces.size());
        return new Sense(
                Embedder.states(pieces.stream().mapToLong(Integer::longValue).toArray()), starts);
    }

    /** Each word's vector, in its context. */
    public List<float[]> words() {
        return words;
    }

    public float[] whole() {
        return whole;
    }

    public static float cosine(float[] one, float[] other) {
        float sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    /** Scales a vector to length 1, in place, unless it is all zeros. */
    public static float[] unit(float[] vector) {
        double squares = 0;
        for (float value : vector) {
            squares += value * value;
        }
        float scale = squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= scale;
        }
        return vector;
    }

    private static float[] mean(float[] states, int from, int to) {
        float[] sum = new float[MiniLm.WIDTH];
        for (int at = from * MiniLm.WIDTH; at < to * MiniLm.WIDTH; at++) {
            sum[at % MiniLm.WIDTH] += states[at];
        }
        return unit(sum);
    }
}

package dev.engram.machine.internal.encode.stories;

import ai.djl.ndarray.NDList;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import java.util.ArrayList;
import java.util.List;

/** Takes texts apart into a meaning and names, by a {@link WordingNetwork}. Safe for many threads. */
public final class WordingReader implements AutoCloseable {
    /** A text of more words means nothing. */
    static final int MAX_WORDS = 64;

    private final Vocabulary vocabulary;
    private final Weights weights;
    private final int meanings;

    /**
     * The network's choices for one text.
     *
     * @param meaning its number, or -1 for none
     * @param starts a bit for each word that starts a name
     * @param continuing a bit for each word that continues one
     */
    public record Choices(int meaning, float probability, long starts, long continuing) {
        static final Choices NOTHING = new Choices(-1, 1, 0, 0);

        /** The names as they are written. */
        public List<Symbol> names(String text, List<Word> words) {
            List<Symbol> names = new ArrayList<>(Long.bitCount(starts));
            for (long rest = starts; rest != 0; rest &= rest - 1) {
                int first = Long.numberOfTrailingZeros(rest);
                int last = first;
                while (last + 1 < words.size() && (continuing & (1L << (last + 1))) != 0) {
                    last++;
                }
                names.add(
                        first == last
                                ? words.get(first).symbol()
                                : Symbol.of(text.substring(
                                        words.get(first).start(),
                                        words.get(last).end())));
            }
            return names;
        }
    }

    public WordingReader(SavedNetwork part, int meanings) {
        this.vocabulary = new Vocabulary(part.vocabulary());
        this.weights = Weights.readOnly(part.weights());
        this.meanings = meanings;
    }

    public static boolean isReadable(List<Word> words) {
        return !words.isEmpty() && words.size() <= MAX_WORDS;
    }

    /** All that the network sees of a text. */
    public int[] ids(List<Word> words) {
        return vocabulary.ids(Word.keys(words));
    }

    /** Reads readable texts. It chooses on the device, so that only indices and their probabilities come back. */
    public List<Choices> read(List<int[]> texts) {
        try (Pass pass = weights.newPass()) {
            WordingNetwork network = new WordingNetwork(pass, vocabulary, texts);
            int slots = network.slots();
            NDList kind = network.kinds(meanings).softmax(1).topK(1, 1);
            float[] probabilities = kind.get(0).toFloatArray();
            long[] kinds = kind.get(1).toLongArray();
            long[] tags = network.tags().argMax(2).toLongArray();
            List<Choices> all = new ArrayList<>(texts.size());
            for (int i = 0; i < texts.size(); i++) {
                long starts = 0;
                long continuing = 0;
                for (int word = 0; word < texts.get(i).length; word++) {
                    long tag = tags[i * slots + 1 + word];
                    starts |= tag == WordingNetwork.STARTS ? 1L << word : 0;
                    continuing |= tag == WordingNetwork.CONTINUES ? 1L << word : 0;
                }
                // A matrix product's last bits vary with its size; rounding keeps them out of what is stored.
                all.add(new Choices((int) kinds[i] - 1, Math.round(probabilities[i] * 100) / 100f, starts, continuing));
            }
            return all;
        }
    }

    @Override
    public void close() {
        weights.close();
    }
}

package dev.engram.machine.internal.english;

import ai.djl.ndarray.NDArray;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.nn.Lengths;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Rows;
import dev.engram.machine.internal.nn.Sense;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.nn.Windows;
import dev.engram.machine.internal.nn.WordVectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Deals the words of a question about prose to simple questions, which {@code match}, {@code read} and {@code collect}
 * answer. "How many services does the team that Ann leads own?" has the inner question "What is the team that Ann leads?",
 * and counts the answers to "which services does _ own?". Safe for many threads.
 */
public final class Splitter implements AutoCloseable {
    /** A longer question is not split. */
    public static final int MOST_WORDS = 30;

    private static final int WIDTH = 96;
    private static final int PLACES = Place.values().length;
    private static final int AMOUNTS = Amount.values().length;

    private final Weights weights;

    /** Where a word goes. The first that a part drops gives way to "which". A model's outputs stand in this order. */
    public enum Place {
        OUTER(0),
        OUTER_DROPPED(1),
        INNER(2),
        INNER_DROPPED(3);

        final int number;

        Place(int number) {
            this.number = number;
        }

        public static Place of(boolean inner, boolean dropped) {
            return inner ? (dropped ? INNER_DROPPED : INNER) : dropped ? OUTER_DROPPED : OUTER;
        }
    }

    /** Logits: [words, PLACES], [questions, AMOUNTS] and [questions, 1]. */
    public record Outputs(NDArray places, NDArray amounts, NDArray someone) {}

    public Splitter(byte[] weights) {
        this.weights = Weights.readOnly(weights);
    }

    Split split(String question) {
        List<Word> words = Word.split(question);
        if (words.isEmpty() || words.size() > MOST_WORDS) {
            return Split.none(question, Amount.ONE);
        }
        try (Pass pass = weights.newPass()) {
            List<String> written =
                    words.stream().map(word -> word.symbol().text()).toList();
            Outputs outputs = read(pass, List.of(written), List.of(Sense.of(written)), Noise.NONE);
            float[] places = outputs.places().softmax(1).toFloatArray();
            return new Dealing(question, words, places)
                    .split(
                            List.of(Amount.values())
                                    .get(Rows.argMax(outputs.amounts().toFloatArray(), 0, AMOUNTS)),
                            outputs.someone().toFloatArray()[0] > 0);
        }
    }

    /** The network, which teaching shares. */
    public static Outputs read(Pass pass, List<List<String>> questions, List<Sense> senses, Noise noise) {
        Lengths lengths = new Lengths(senses.stream().map(Sense::words).toList());
        List<float[]> words =
                senses.stream().flatMap(sense -> sense.words().stream()).toList();
        List<float[]> shapes = new ArrayList<>();
        for (List<String> question : questions) {
            for (int i = 0; i < question.size(); i++) {
                String word = question.get(i);
                shapes.add(new float[] {
                    i > 0 && !Character.isLowerCase(word.codePointAt(0)) ? 2 : 0,
                    Terms.isFunctionWord(word.toLowerCase(Locale.ROOT)) ? 2 : 0
                });
            }
        }
        List<float[]> vectors =
                questions.stream().flatMap(List::stream).map(WordVectors::of).toList();
        NDArray inputs = noise.project(pass, "senses", words, WIDTH)
                .add(noise.project(pass, "vectors", vectors, WIDTH))
                .add(pass.linear("shapes", pass.matrix(shapes, 2), WIDTH, 0.5));
        NDArray states = Windows.read(pass, "splitter", inputs, lengths.starts(), 1, 2, 4, 2, 1);
        NDArray summary = lengths.padded(pass, states).max(new int[] {1});
        return new Outputs(
                pass.linear("place", states, PLACES, 0.3),
                pass.linear("amount", summary, AMOUNTS, 0.3),
                pass.linear("someone", summary, 1, 0.3));
    }

    @Override
    public void close() {
        weights.close();
    }
}

package dev.engram.machine.internal.english;

import ai.djl.ndarray.NDArray;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.nn.Lengths;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Rows;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.nn.Windows;
import dev.engram.machine.internal.nn.WordVectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Tells a question's {@link Frame}. "Who owned billing before Atlas took over?" has the core "Who owned billing?" and the landmark
 * "Atlas". Every question passes through it, so it runs no transformer layer. Safe for many threads.
 */
public final class Framer implements AutoCloseable {
    /** A longer question is taken as it is. */
    public static final int MOST_WORDS = 40;

    private static final int WIDTH = 64;
    private static final List<Aim> AIMS = List.of(Aim.values());
    private static final List<Use> USES = List.of(Use.values());

    private final Weights weights;

    /** What becomes of a word. A model's outputs stand in this order. */
    public enum Use {
        CORE,
        DROPPED,
        LANDMARK,
        /** The core has "is" in its place, as for "succeeded" in "Who succeeded Ann as chair?". */
        IS
    }

    /** Logits: [words, uses] and [questions, aims]. */
    public record Outputs(NDArray uses, NDArray aims) {}

    Framer(byte[] weights) {
        this.weights = Weights.readOnly(weights);
    }

    Frame frame(String question) {
        List<Word> words = Word.split(question);
        if (words.isEmpty() || words.size() > MOST_WORDS) {
            return Frame.plain(question);
        }
        try (Pass pass = weights.newPass()) {
            Outputs outputs = read(
                    pass,
                    List.of(words.stream().map(word -> word.symbol().text()).toList()),
                    Noise.NONE);
            Aim aim = AIMS.get(Rows.argMax(outputs.aims().toFloatArray(), 0, AIMS.size()));
            if (aim == Aim.WHAT || aim == Aim.WHETHER) {
                return new Frame(aim, question, null);
            }
            float[] logits = outputs.uses().toFloatArray();
            List<Use> uses = IntStream.range(0, words.size())
                    .mapToObj(word -> USES.get(Rows.argMax(logits, word, USES.size())))
                    .toList();
            int first = uses.indexOf(Use.LANDMARK);
            if (!uses.contains(Use.CORE) || (first < 0 && aim == Aim.AFTER)) {
                return Frame.plain(question);
            }
            String landmark = first < 0
                    ? null
                    : question.substring(
                            words.get(first).start(),
                            words.get(uses.lastIndexOf(Use.LANDMARK)).end());
            return new Frame(aim, core(question, words, uses), landmark);
        }
    }

    /** Two words that were neighbours keep what stood between them. */
    private static String core(String question, List<Word> words, List<Use> uses) {
        StringBuilder core = new StringBuilder();
        for (int i = 0; i < words.size(); i++) {
            if (uses.get(i) == Use.CORE) {
                boolean follows = i > 0 && uses.get(i - 1) == Use.CORE;
                core.append(follows ? "" : " ")
                        .append(
                                question,
                                follows ? words.get(i - 1).end() : words.get(i).start(),
                                words.get(i).end());
            } else if (uses.get(i) == Use.IS) {
                core.append(" is");
            }
        }
        return core.toString().strip() + "?";
    }

    /** The network, which teaching shares. */
    public static Outputs read(Pass pass, List<List<String>> questions, Noise noise) {
        Lengths lengths = new Lengths(questions);
        List<float[]> shapes = new ArrayList<>();
        for (List<String> question : questions) {
            for (int i = 0; i < question.size(); i++) {
                String word = question.get(i);
                shapes.add(new float[] {
                    i == 0 ? 2 : 0,
                    i > 0 && !Character.isLowerCase(word.codePointAt(0)) ? 2 : 0,
                    Terms.isFunctionWord(word.toLowerCase(Locale.ROOT)) ? 2 : 0
                });
            }
        }
        List<float[]> vectors =
                questions.stream().flatMap(List::stream).map(WordVectors::of).toList();
        NDArray inputs = noise.project(pass, "vectors", vectors, WIDTH)
                .add(pass.linear("shapes", pass.matrix(shapes, 3), WIDTH, 0.5));
        NDArray states = Windows.read(pass, "framer", inputs, lengths.starts(), 1, 2, 4, 2, 1);
        NDArray summary = lengths.padded(pass, states).max(new int[] {1});
        return new Outputs(pass.linear("use", states, USES.size(), 0.3), pass.linear("aim", summary, AIMS.size(), 0.3));
    }

    @Override
    public void close() {
        weights.close();
    }
}

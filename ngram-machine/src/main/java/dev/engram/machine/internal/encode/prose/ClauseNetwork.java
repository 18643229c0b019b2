package dev.engram.machine.internal.encode.prose;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.MiniLm;
import dev.engram.machine.internal.layers.PackedTexts;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Transformer;
import dev.engram.machine.internal.layers.Windows;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The English encoder's network on one batch of sentences. It marks predicates, and gives every token a {@link Role}
 * for each of them. Its outputs have a row for each token, sentence after sentence.
 */
public final class ClauseNetwork {
    /** Two layers with half of their hidden units keep ingest quick. */
    public static final Transformer TRANSFORMER = new Transformer(2, 0, MiniLm.INNER / 2, Features.SHAPES);

    /** The columns of {@link #marks()}: the logits of each {@link Mood} and each {@link Reference}, and then two more. */
    public static final int REFERENCE = Mood.values().length;

    public static final int PREDICATE = REFERENCE + Reference.values().length;
    public static final int PERSON = PREDICATE + 1;
    private static final int MARKS = PERSON + 1;

    private static final int WIDTH = 160;
    private static final int NARROW = 96;
    private static final int DISTANCES = 8;
    private static final int COUNTS = 3;

    private final Pass pass;
    private final List<Pieces> sentences;
    private final int[] starts;

    /** [tokens, WIDTH] */
    private final NDArray states;

    public ClauseNetwork(Pass pass, List<Pieces> sentences) {
        this.pass = pass;
        this.sentences = sentences;
        this.starts = new int[sentences.size() + 1];
        PackedTexts texts = new PackedTexts();
        LongStream.Builder firstPieces = LongStream.builder();
        for (int i = 0; i < sentences.size(); i++) {
            Pieces sentence = sentences.get(i);
            sentence.addTo(texts);
            starts[i + 1] = starts[i] + sentence.tokens();
            for (int token = 0; token < sentence.tokens(); token++) {
                firstPieces.add((long) texts.start(i) + sentence.position(token));
            }
        }
        NDArray pieces = pass.linear("narrow", TRANSFORMER.read(pass, texts), WIDTH);
        NDArray tokens = pass.rows(pieces, pass.indices(firstPieces.build().toArray(), tokens()));
        this.states = Windows.read(pass, "tokens", tokens, starts, 1, 2, 4, 1);
    }

    int tokens() {
        return starts[sentences.size()];
    }

    /** The row of a sentence's first token. */
    public int start(int sentence) {
        return starts[sentence];
    }

    /** [tokens, MARKS] */
    public NDArray marks() {
        return pass.linear("marks", states, MARKS, 0.3);
    }

    /**
     * [rows, roles]: for each predicate in turn, the logits of each token of its sentence.
     *
     * @param predicates for each sentence, its predicates' tokens; there is at least one in all
     */
    public NDArray roles(List<List<Integer>> predicates) {
        LongStream.Builder own = LongStream.builder();
        LongStream.Builder theirs = LongStream.builder();
        LongStream.Builder paths = LongStream.builder();
        IntStream.Builder groups = IntStream.builder().add(0);
        int rows = 0;
        for (int i = 0; i < sentences.size(); i++) {
            Pieces sentence = sentences.get(i);
            for (int predicate : predicates.get(i)) {
                for (int token = 0; token < sentence.tokens(); token++) {
                    own.add((long) starts[i] + token);
                    theirs.add((long) starts[i] + predicate);
                    addPath(sentence, predicates.get(i), predicate, token, paths);
                }
                rows += sentence.tokens();
                groups.add(rows);
            }
        }
        NDArray token = pass.rows(
                pass.linear("role.token", states, NARROW),
                pass.indices(own.build().toArray(), rows));
        NDArray predicate = pass.rows(
                pass.linear("role.predicate", states, NARROW),
                pass.indices(theirs.build().toArray(), rows));
        NDArray path = pass.embed(
                        "role.path",
                        pass.indices(paths.build().toArray(), rows, 2),
                        2 * (DISTANCES + COUNTS * COUNTS),
                        NARROW,
                        0.5)
                .sum(new int[] {1});
        NDArray pairs = token.add(predicate).add(path).add(token.mul(predicate).mul(pass.number(0.3)));
        return pass.linear(
                "role",
                Windows.read(pass, "role", pairs, groups.build().toArray(), 1, 2, 4, 8, 1),
                Role.values().length,
                0.3);
    }

    /** What lies between a predicate and a token, on which side: how far it is, and how many predicates and commas. */
    private static void addPath(
            Pieces sentence, List<Integer> all, int predicate, int token, LongStream.Builder paths) {
        int side = token < predicate ? 0 : DISTANCES + COUNTS * COUNTS;
        int distance = Math.abs(token - predicate);
        int bucket = distance < 4 ? distance : Math.min(DISTANCES - 1, 33 - Integer.numberOfLeadingZeros(distance));
        int others = 0;
        int commas = 0;
        for (int between = Math.min(token, predicate); between <= Math.max(token, predicate); between++) {
            others += between != predicate && all.contains(between) ? 1 : 0;
            commas += sentence.text().charAt(sentence.range(between).start()) == ',' ? 1 : 0;
        }
        paths.add((long) side + bucket);
        paths.add(
                (long) side + DISTANCES + (long) Math.min(others, COUNTS - 1) * COUNTS + Math.min(commas, COUNTS - 1));
    }
}

package dev.engram.machine.internal.encode.domain;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.WordVectors;
import java.util.HashMap;
import java.util.Map;

/** A state for each row of a block: a sum of embeddings, then residual convolutions. */
public final class TokenStates {
    static final int WIDTH = 64;

    /** The name of the weights of {@link #votes}. */
    public static final String VOTES = "votes";

    /** Gives a word's pretrained vector about the weight of its shape, at the start. */
    private static final float VECTOR_SCALE = 8f;

    private static final int ENDINGS = 1024;
    private static final int ENDING_LETTERS = 3;

    private static final int PLAIN_WORDS_BEFORE = 3;

    private final Pass pass;
    private final Block block;
    private final Dropout dropout;
    private final Vocabulary vocabulary;
    private final long[] words;

    /** [rows, WIDTH] */
    private NDArray states;

    /**
     * Reads the tokens of a block.
     *
     * @param cased whether capitals are seen
     */
    public TokenStates(Pass pass, Vocabulary vocabulary, Block block, boolean cased, Dropout dropout) {
        this.pass = pass;
        this.block = block;
        this.dropout = dropout;
        int rows = block.rows();
        this.words = new long[rows];
        this.vocabulary = vocabulary;
        long[] endings = new long[rows];
        long[] shapes = new long[rows];
        long[] places = new long[rows];
        long[] spellings = new long[rows];
        Map<String, Integer> distinct = new HashMap<>();
        for (int number = 0; number < block.lines().size(); number++) {
            Line line = block.lines().get(number);
            for (int token = 0; token < line.size(); token++) {
                int row = block.row(number, token);
                String key = line.tokens().key(token);
                shapes[row] = line.tokens().shape(token, cased);
                places[row] = (line.isEcho(token) ? 4L : 0L) + (cased ? placeInName(line.tokens(), token) : 0);
                words[row] = Vocabulary.UNKNOWN;
                if (!dropout.hides(line.tokens(), token)) {
                    words[row] = vocabulary.id(key);
                    endings[row] = cased ? ending(key) : 0;
                    spellings[row] = distinct.computeIfAbsent(key, unused -> distinct.size() + 1);
                }
            }
        }
        this.states = dropout.thin(
                pass,
                pass.embed("words", pass.indices(words, rows), vocabulary.size(), WIDTH, 0.1)
                        .add(pass.embed("endings", pass.indices(endings, rows), ENDINGS, WIDTH, 0.05))
                        .add(pass.embed("shapes", pass.indices(shapes, rows), Tokens.SHAPES, WIDTH, 0.5))
                        .add(pass.embed("places", pass.indices(places, rows), 8, WIDTH, 0.5))
                        .add(pass.rows(meanings(distinct), pass.indices(spellings, rows))));
    }

    /** Lets each row see the tokens at some distance on either side. */
    public TokenStates convolve(int dilation) {
        return mix("window" + dilation, block.window(3, (token, column) -> token + (column - 1) * dilation));
    }

    /** Lets each row see the nearest plain words, however many names lie between. */
    TokenStates convolvePlainWords() {
        return mix("plain", block.plainWindow(PLAIN_WORDS_BEFORE));
    }

    /**
     * A sum of learned votes by the plain words around each row: [rows, outputs]. This short path learns from a few
     * examples what the convolutions need many for.
     */
    NDArray votes(int outputs) {
        long[] voters = block.plainWindow(PLAIN_WORDS_BEFORE);
        int width = PLAIN_WORDS_BEFORE + 1;
        for (int i = 0; i < voters.length; i++) {
            voters[i] = 2 * words[(int) voters[i]] + (i % width < PLAIN_WORDS_BEFORE ? 0 : 1);
        }
        return pass.embed(VOTES, pass.indices(voters, block.rows(), width), 2 * vocabulary.size(), outputs, 0)
                .sum(new int[] {1});
    }

    /** [rows, WIDTH] */
    public NDArray finish() {
        return dropout.thin(pass, pass.normalize(states));
    }

    /** A learned map of each distinct word's pretrained vector. Row 0 is for no word. */
    private NDArray meanings(Map<String, Integer> rowOfWord) {
        int rows = block.isPadded() ? block.rows() : rowOfWord.size() + 1;
        float[] vectors = new float[rows * WordVectors.WIDTH];
        rowOfWord.forEach((word, row) -> WordVectors.add(word, VECTOR_SCALE, vectors, row * WordVectors.WIDTH));
        return pass.linear("meanings", pass.floats(vectors, rows, WordVectors.WIDTH), WIDTH);
    }

    private TokenStates mix(String name, long[] window) {
        NDArray seen = pass.rows(states, pass.indices(window, window.length)).reshape(block.rows(), -1);
        states = states.add(Activation.relu(pass.linear(name, seen, WIDTH, 0.7)));
        return this;
    }

    /** 1 if the token starts a run of capitalised words, plus 2 if it ends one. */
    private static int placeInName(Tokens tokens, int token) {
        if (!tokens.isCapitalised(token)) {
            return 0;
        }
        return (tokens.isCapitalised(token - 1) ? 0 : 1) + (tokens.isCapitalised(token + 1) ? 0 : 2);
    }

    private static int ending(String key) {
        return 1
                + Math.floorMod(
                        key.substring(Math.max(0, key.length() - ENDING_LETTERS))
                                .hashCode(),
                        ENDINGS - 1);
    }
}

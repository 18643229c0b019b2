package dev.engram.machine.internal.encode.prose;

import dev.engram.machine.internal.layers.WordPieces;
import dev.engram.machine.internal.networks.MiniLm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sentence as the encoder sees it. A <em>token</em> is a run of letters and digits, or one other character. */
public final class Pieces {
    /** The most that the network reads at once. */
    static final int MOST = 160;

    private final String text;
    private final List<WordPieces.Piece> pieces;
    private final List<Integer> firsts = new ArrayList<>();

    /** For each token, and for the end, how many commas stand before it. */
    private final int[] commas;

    public Pieces(String text) {
        this.text = text;
        this.pieces = WordPieces.split(text, MOST);
        for (int i = 0; i < pieces.size(); i++) {
            if (pieces.get(i).first()) {
                firsts.add(i);
            }
        }
        this.commas = new int[tokens() + 1];
        for (int token = 0; token < tokens(); token++) {
            commas[token + 1] = commas[token] + (text.charAt(range(token).start()) == ',' ? 1 : 0);
        }
    }

    /** A sentence in stretches that each fit. They end at a semicolon or a comma, if their second half has one. */
    static List<String> stretches(String sentence) {
        if (sentence.length() <= MOST) {
            return List.of(sentence);
        }
        List<String> stretches = new ArrayList<>(1);
        Pieces rest = new Pieces(sentence);
        while (rest.tokens() > 0
                && rest.text
                        .codePoints()
                        .skip(rest.text.codePointCount(0, rest.end()))
                        .anyMatch(Character::isLetterOrDigit)) {
            String read = rest.text.substring(0, rest.end());
            int cut = Stream.of("; ", ", ")
                    .map(mark -> read.lastIndexOf(mark) + 1)
                    .filter(at -> 2 * at > read.length())
                    .findFirst()
                    .orElse(read.length());
            stretches.add(read.substring(0, cut));
            rest = new Pieces(rest.text.substring(cut).strip());
        }
        stretches.add(rest.text);
        return stretches;
    }

    private int end() {
        return pieces.get(pieces.size() - 1).end();
    }

    public String text() {
        return text;
    }

    public int tokens() {
        return firsts.size();
    }

    public Range range(int token) {
        WordPieces.Piece piece = pieces.get(firsts.get(token));
        return new Range(piece.start(), piece.end());
    }

    public String token(int token) {
        return range(token).of(text);
    }

    /** How many of some tokens are commas. The end is exclusive. */
    int commas(int first, int end) {
        return commas[end] - commas[first];
    }

    /** The tokens that some characters touch. */
    public int[] touching(Range characters) {
        return IntStream.range(0, tokens())
                .filter(token -> range(token).overlaps(characters))
                .toArray();
    }

    public int size() {
        return pieces.size();
    }
    /** The position of each token's first piece, where the mark before the text has 0. */
    public long[] positions() {
        return firsts.stream().mapToLong(first -> first + 1L).toArray();
    }

    /** Those of its pieces, and of the two marks around them. */
    public long[] ids() {
        long[] ids = new long[size() + 2];
        Arrays.setAll(
                ids,
                i -> i == 0
                        ? WordPieces.START
                        : i > size() ? WordPieces.SEPARATOR : pieces.get(i - 1).id());
        return ids;
    }

    /** MiniLM's inputs for those. */
    public float[] vectors() {
        return MiniLm.shared().inputs(ids());
    }

    /** For each of those, 1 or 0 for each of the {@link Features}. */
    public float[] features() {
        float[] features = new float[(size() + 2) * Features.SHAPES];
        for (int i = 0; i < size(); i++) {
            for (int feature : Features.shape(text, pieces.get(i))) {
                features[(i + 1) * Features.SHAPES + feature] = 1;
            }
        }
        return features;
    }
}

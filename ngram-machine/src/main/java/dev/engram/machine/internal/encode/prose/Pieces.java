package dev.engram.machine.internal.encode.prose;

import dev.engram.machine.internal.layers.PackedTexts;
import dev.engram.machine.internal.layers.WordPieces;
import java.util.ArrayList;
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

    public Pieces(String text) {
        this.text = text;
        this.pieces = WordPieces.split(text, MOST);
        for (int i = 0; i < pieces.size(); i++) {
            if (pieces.get(i).first()) {
                firsts.add(i);
            }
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

    /** The tokens that some characters touch. */
    public int[] touching(Range characters) {
        return IntStream.range(0, tokens())
                .filter(token -> range(token).overlaps(characters))
                .toArray();
    }

    public int size() {
        return pieces.size();
    }
    /** The position of a token's first piece in its text. */
    public int position(int token) {
        return 1 + firsts.get(token);
    }

    public void addTo(PackedTexts texts) {
        texts.beginText();
        texts.add(WordPieces.START, 0, List.of());
        pieces.forEach(piece -> texts.add(piece.id(), 0, Features.shape(text, piece)));
        texts.add(WordPieces.SEPARATOR, 0, List.of());
    }
}

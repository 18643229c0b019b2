package dev.engram.machine.internal.encode.prose;

import dev.engram.machine.internal.layers.PackedTexts;
import dev.engram.machine.internal.layers.WordPieces;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A sentence as the encoder sees it. A <em>token</em> is a run of letters and digits, or one other character. */
public final class Pieces {
    /** Of a longer sentence, only the start gives facts. */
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

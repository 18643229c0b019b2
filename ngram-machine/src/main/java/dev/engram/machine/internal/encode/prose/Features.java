package dev.engram.machine.internal.encode.prose;

import dev.engram.machine.internal.layers.WordPieces;
import java.util.ArrayList;
import java.util.List;

/** What the networks are told of a word piece, besides which it is. MiniLM itself sees neither case nor spacing. */
public final class Features {
    /** How many there are. */
    public static final int SHAPES = 8;

    private static final int CONTINUES = 0;
    private static final int UNSPACED = 1;
    private static final int CAPITAL = 2;
    private static final int ALL_CAPITALS = 3;
    private static final int DIGIT = 4;
    private static final int YEAR = 5;
    private static final int MARK = 6;
    private static final int LOWER = 7;

    private Features() {}

    static List<Integer> shape(String text, WordPieces.Piece piece) {
        String word = text.substring(piece.start(), piece.end());
        List<Integer> features = new ArrayList<>();
        if (!piece.first()) {
            features.add(CONTINUES);
        } else if (piece.start() > 0
                && !Character.isSpaceChar(text.charAt(piece.start() - 1))
                && !Character.isWhitespace(text.charAt(piece.start() - 1))) {
            features.add(UNSPACED);
        }
        int first = word.codePointAt(0);
        if (word.chars().anyMatch(Character::isDigit)) {
            features.add(word.length() == 4 && word.chars().allMatch(Character::isDigit) ? YEAR : DIGIT);
        } else if (Character.isUpperCase(first)) {
            features.add(word.length() > 1 && word.chars().noneMatch(Character::isLowerCase) ? ALL_CAPITALS : CAPITAL);
        } else {
            features.add(Character.isLetter(first) ? LOWER : MARK);
        }
        return features;
    }
}

package dev.engram.machine.internal.layers;

import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.PieceTokenizer;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Cuts text into the pieces that {@link MiniLm} has vectors for, word by word, and keeps the words' places. */
public final class WordPieces {
    private static final long[] UNKNOWN = {100};
    private static final int LONGEST_WORD = 100;

    private static final Memo<String, long[]> KNOWN = new Memo<>(1 << 16);

    /** The vocabulary lists whole words from the commonest on. */
    private static final Lazy<List<String>> COMMON = new Lazy<>(() -> IntStream.range(2200, 9000)
            .mapToObj(PieceTokenizer::spell)
            .filter(word -> word.matches("[a-z]{3,}"))
            .sorted()
            .toList());

    private static final Pattern MARKS = Pattern.compile("\\p{Mn}");

    /** An ideograph, a run of letters and digits, or any other visible character. */
    private static final Pattern WORD =
            Pattern.compile("\\p{IsIdeographic}|[\\p{L}\\p{M}\\p{N}&&\\P{IsIdeographic}]++|[^\\p{Z}\\p{C}]");

    /** Stands before a text. */
    public static final int START = 101;

    /** Stands after a text, and between its parts. */
    public static final int SEPARATOR = 102;

    /**
     * One piece.
     *
     * @param start where the word that it is a piece of starts in the text
     * @param end where that word ends, exclusive
     * @param first whether it is that word's first piece
     */
    public record Piece(int id, int start, int end, boolean first) {}

    private WordPieces() {}

    /** The pieces of as many whole words as fit a limit. */
    public static List<Piece> split(String text, int limit) {
        List<Piece> pieces = new ArrayList<>();
        Matcher word = WORD.matcher(text);
        while (word.find()) {
            String folded = fold(word.group());
            // The tokenizer would drop the mark of an undecodable byte, which the models learned as an unknown piece.
            long[] ids = folded.length() > LONGEST_WORD || folded.equals("\uFFFD")
                    ? UNKNOWN
                    : KNOWN.get(folded, PieceTokenizer::pieces);
            if (pieces.size() + ids.length > limit) {
                break;
            }
            for (int i = 0; i < ids.length; i++) {
                pieces.add(new Piece((int) ids[i], word.start(), word.end(), i == 0));
            }
        }
        return pieces;
    }

    /** Any of some thousands of common words, other than the very commonest. */
    public static String commonWord(Random random) {
        return COMMON.get().get(random.nextInt(COMMON.get().size()));
    }

    private static String fold(String word) {
        String lower = word.toLowerCase(Locale.ROOT).replace('’', '\'');
        return MARKS.matcher(Normalizer.normalize(lower, Normalizer.Form.NFD)).replaceAll("");
    }
}

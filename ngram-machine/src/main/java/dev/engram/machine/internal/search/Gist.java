package dev.engram.machine.internal.search;

import dev.engram.machine.internal.layers.WordPieces;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What MiniLM is shown of a paragraph: its opening as it stands, and the rarest words of the rest in their order. */
final class Gist {
    /** In pieces. */
    private static final int OPENING = 22;

    private static final int LEAST = 46;
    private static final int READ = 254;

    /** Of the pieces that are read, so many are kept. */
    private static final double SHARE = 0.55;

    /** The vocabulary has marks and letters before this piece, and from it on words, the commonest first. */
    private static final int FIRST_WORD = 1996;

    private Gist() {}

    /** With the marks around them. */
    static long[] pieces(String text) {
        List<List<Integer>> words = words(text);
        List<List<Integer>> opening = new ArrayList<>();
        int opened = 0;
        while (opening.size() < words.size()
                && opened + words.get(opening.size()).size() <= OPENING) {
            opened += words.get(opening.size()).size();
            opening.add(words.get(opening.size()));
        }
        int left = Math.max(LEAST, (int)
                        (SHARE * words.stream().mapToInt(List::size).sum()))
                - opened;
        List<List<Integer>> rest = words.stream()
                .distinct()
                .filter(word -> !opening.contains(word))
                .toList();
        Set<List<Integer>> kept = new HashSet<>();
        for (List<Integer> word : rest.stream()
                .sorted(Comparator.comparingDouble(Gist::worth).reversed())
                .toList()) {
            if (word.size() <= left) {
                kept.add(word);
                left -= word.size();
            }
        }
        return Stream.of(
                        Stream.of(List.of(WordPieces.START)),
                        opening.stream(),
                        rest.stream().filter(kept::contains),
                        Stream.of(List.of(WordPieces.SEPARATOR)))
                .flatMap(part -> part)
                .flatMap(List::stream)
                .mapToLong(piece -> piece)
                .toArray();
    }

    private static List<List<Integer>> words(String text) {
        List<List<Integer>> words = new ArrayList<>();
        for (WordPieces.Piece piece : WordPieces.split(text, READ)) {
            if (piece.first()) {
                words.add(new ArrayList<>());
            }
            words.get(words.size() - 1).add(piece.id());
        }
        return words;
    }

    /** A word of several pieces takes the room of several. */
    private static double worth(List<Integer> word) {
        return Math.log(Math.max(1, Collections.max(word) - FIRST_WORD)) / Math.sqrt(word.size());
    }
}

package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.clauses.Features;
import dev.engram.machine.internal.clauses.Pieces;
import dev.engram.machine.internal.clauses.Range;
import dev.engram.machine.internal.nn.MiniLm;
import dev.engram.machine.internal.nn.WordPieces;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A text as the ranker sees it: for each token its term, its shape and its pretrained vector. */
final class Tokens {
    static final int SHAPES = Features.SHAPES + 1;

    /** By token: the term of the token alone, and that of the {@link Word} that it is in. Empty for punctuation. */
    final List<String> terms = new ArrayList<>();

    final List<String> wordTerms = new ArrayList<>();

    private final String text;
    private final List<WordPieces.Piece> firsts = new ArrayList<>();
    private final List<List<Integer>> pieces = new ArrayList<>();

    Tokens(String text) {
        this.text = text;
        for (WordPieces.Piece piece : WordPieces.split(text, Pieces.MOST + 32)) {
            if (piece.first()) {
                firsts.add(piece);
                pieces.add(new ArrayList<>());
                terms.add(term(text.substring(piece.start(), piece.end())));
            }
            pieces.get(pieces.size() - 1).add(piece.id());
        }
        Iterator<Word> words = Word.split(text.substring(
                        0, firsts.isEmpty() ? 0 : firsts.get(size() - 1).end()))
                .iterator();
        Word word = null;
        for (int token = 0; token < size(); token++) {
            WordPieces.Piece first = firsts.get(token);
            while ((word == null || word.end() <= first.start()) && words.hasNext()) {
                word = words.next();
            }
            boolean isPart = word != null
                    && word.start() <= first.start()
                    && first.end() <= word.end()
                    && word.end() - word.start() > first.end() - first.start();
            wordTerms.add(word != null && isPart ? term(word.symbol().text()) : terms.get(token));
        }
    }

    int size() {
        return firsts.size();
    }

    /** Each token's word pieces. */
    List<List<Integer>> pieces() {
        return pieces;
    }

    /** The first place at which a symbol's words stand, as tokens; null if they do not. */
    @Nullable
    Range find(Symbol symbol) {
        Tokens wanted = new Tokens(symbol.text());
        int exact = Collections.indexOfSubList(pieces, wanted.pieces);
        if (exact >= 0 && wanted.size() > 0) {
            return new Range(exact, exact + wanted.size());
        }
        // The sentence may have markup between the words.
        List<String> words =
                wanted.terms.stream().filter(term -> !term.isEmpty()).toList();
        List<Integer> own = IntStream.range(0, size())
                .filter(token -> !terms.get(token).isEmpty())
                .boxed()
                .toList();
        int at = Collections.indexOfSubList(own.stream().map(terms::get).toList(), words);
        return at < 0 || words.isEmpty() ? null : new Range(own.get(at), own.get(at + words.size() - 1) + 1);
    }

    /** Writes {@link #SHAPES} values. */
    void writeShape(int token, float[] row) {
        WordPieces.Piece first = firsts.get(token);
        Features.shape(text, first).forEach(feature -> row[feature] = 1);
        row[Features.SHAPES] = terms.get(token).isEmpty()
                ? 0
                : (float) Asked.generalRarity(text.substring(first.start(), first.end())) / 8;
    }

    /** Adds the mean of a token's pieces' vectors, scaled to a length of 1. */
    static void writeVector(List<Integer> pieces, float[] to, int at) {
        pieces.forEach(piece -> MiniLm.addPiece(piece, to, at));
        float squares = 1e-9f;
        for (int i = at; i < at + MiniLm.WIDTH; i++) {
            squares += to[i] * to[i];
        }
        float scale = (float) (1 / Math.sqrt(squares));
        for (int i = at; i < at + MiniLm.WIDTH; i++) {
            to[i] *= scale;
        }
    }

    private static String term(String word) {
        List<String> terms = Terms.of(word);
        return terms.isEmpty() ? "" : terms.get(0);
    }
}

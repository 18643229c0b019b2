package dev.engram.machine.internal.networks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;

/**
 * Cuts text into the likeliest pieces of the verifier's vocabulary. The native tokenizer would keep a tree of 100 MB for those. Safe for
 * many threads.
 */
final class Unigrams {
    private static final int UNKNOWN = 3;

    /** The score of a character that no piece has. It is below that of every piece. */
    private static final double UNLIKELY = -35;

    private static final int LONGEST_PIECE = 32;
    private static final char WORD_START = '▁';
    private static final Pattern WORD = Pattern.compile("[^\\p{Z}\\p{Cc}\\p{Cf}\uFFFD" + WORD_START + "]+");

    private final BytesRefHash pieces = new BytesRefHash();
    private final double[] scores;

    Unigrams(PinnedFile tokenizer) {
        DoubleStream.Builder listed = DoubleStream.builder();
        try (JsonParser vocabulary = new FilteringParserDelegate(
                new JsonFactory()
                        .createParser(NetworkFolder.current().require(tokenizer).toFile()),
                new JsonPointerBasedFilter("/model/vocab"),
                TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                false)) {
            while (vocabulary.nextToken() != null) {
                if (vocabulary.currentToken().isNumeric()) {
                    // The marks, such as "[SEP]", have the score 0. Text that spells one stays text.
                    double score = vocabulary.getDoubleValue();
                    listed.add(score == 0 ? Double.NEGATIVE_INFINITY : score);
                } else if (vocabulary.currentToken().isScalarValue()) {
                    pieces.add(new BytesRef(vocabulary.getText()));
                }
            }
        } catch (IOException e) {
            throw new EngramException("Cannot read " + tokenizer.name() + ": " + e.getMessage(), e);
        }
        this.scores = listed.build().toArray();
    }

    LongStream pieces(String text) {
        return WORD.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .results()
                .flatMapToLong(
                        word -> cut((WORD_START + word.group()).codePoints().toArray()));
    }

    /** Looking a piece up uses the table's own scratch space. */
    private synchronized LongStream cut(int[] word) {
        double[] best = new double[word.length + 1];
        int[] starts = new int[word.length + 1];
        int[] last = new int[word.length + 1];
        Arrays.fill(best, 1, best.length, Double.NEGATIVE_INFINITY);
        for (int end = 1; end <= word.length; end++) {
            for (int start = Math.max(0, end - LONGEST_PIECE); start < end; start++) {
                int piece = pieces.find(new BytesRef(new String(word, start, end - start)));
                double score = piece >= 0 ? scores[piece] : start + 1 == end ? UNLIKELY : Double.NEGATIVE_INFINITY;
                if (best[start] + score > best[end]) {
                    best[end] = best[start] + score;
                    starts[end] = start;
                    last[end] = piece >= 0 ? piece : UNKNOWN;
                }
            }
        }
        Deque<Integer> cut = new ArrayDeque<>();
        for (int end = word.length; end > 0; end = starts[end]) {
            if (last[end] != UNKNOWN || cut.isEmpty() || cut.getFirst() != UNKNOWN) {
                cut.addFirst(last[end]);
            }
        }
        return cut.stream().mapToLong(piece -> piece);
    }
}

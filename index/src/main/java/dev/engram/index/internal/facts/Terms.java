package dev.engram.index.internal.facts;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.ext.EnglishStemmer;

/** What the answerers compare words by, and find a table by. The index keeps terms, so they are part of its format. */
public final class Terms {
    /** Questions are full of words such as "what" and "did", which statements seldom have and a search would favour. */
    private static final CharArraySet FUNCTION_WORDS = functionWords();

    private static final float FUNCTION_WORD_WEIGHT = 0.125f;

    private record Stem(String word, String term) {}

    /** By a word's hash. Stemming is slow, and a search stems thousands of words around its hits. */
    private static final AtomicReferenceArray<Stem> RECENT = new AtomicReferenceArray<>(1 << 16);

    private Terms() {}

    /** The terms of a search, each with how much it counts: 1, or less for one that only function words have. */
    public static Map<String, Float> weighted(String text) {
        Map<String, Float> weights = new TreeMap<>();
        for (String word : Word.keys(Word.split(text))) {
            float weight = isFunctionWord(word) ? FUNCTION_WORD_WEIGHT : 1;
            of(word).forEach(term -> weights.merge(term, weight, Math::max));
        }
        return weights;
    }

    /** Whether a word, in lower case, is one such as "the", "of" or "what". */
    public static boolean isFunctionWord(String word) {
        return FUNCTION_WORDS.contains(word);
    }

    /**
     * A term for each word, in order. A word with inner punctuation, such as "billing-api", is followed by its parts,
     * and a run of ideographs, which has no spaces to split at, by each ideograph.
     */
    public static List<String> of(String text) {
        List<String> terms = new ArrayList<>();
        for (Word word : Word.split(text)) {
            String key = word.symbol().key();
            terms.add(stem(key));
            addParts(key, terms);
        }
        return terms;
    }

    private static void addParts(String key, List<String> terms) {
        int start = 0;
        for (int at = 0; at < key.length(); ) {
            int point = key.codePointAt(at);
            int next = at + Character.charCount(point);
            boolean ideograph = Character.isIdeographic(point);
            if (ideograph || (Word.isJoiner(point) && point != '\'')) {
                if (start < at) {
                    terms.add(stem(key.substring(start, at)));
                }
                if (ideograph && next - at < key.length()) {
                    terms.add(key.substring(at, next));
                }
                start = next;
            }
            at = next;
        }
        if (start > 0 && start < key.length()) {
            terms.add(stem(key.substring(start)));
        }
    }

    private static CharArraySet functionWords() {
        try (InputStream list = SnowballFilter.class.getResourceAsStream("english_stop.txt")) {
            return WordlistLoader.getSnowballWordSet(list);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Only plain words are stemmed: an identifier matches exactly. */
    public static String stem(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (key.charAt(i) < 'a' || key.charAt(i) > 'z') {
                return key;
            }
        }
        int slot = Math.floorMod(key.hashCode(), RECENT.length());
        Stem stem = RECENT.get(slot);
        if (stem == null || !stem.word().equals(key)) {
            EnglishStemmer stemmer = new EnglishStemmer();
            stemmer.setCurrent(key);
            stemmer.stem();
            stem = new Stem(key, stemmer.getCurrent());
            RECENT.lazySet(slot, stem);
        }
        return stem.term();
    }

    /** Whether one text has all the terms of the other, as "Team Atlas" has those of "Atlas". */
    public static boolean agree(String one, String other) {
        return of(one).containsAll(of(other)) || of(other).containsAll(of(one));
    }
}

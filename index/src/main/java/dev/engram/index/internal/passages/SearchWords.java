package dev.engram.index.internal.passages;

import static dev.engram.index.internal.facts.Terms.stem;

import dev.engram.index.internal.facts.Terms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;
import org.apache.lucene.analysis.icu.segmentation.DefaultICUTokenizerConfig;
import org.apache.lucene.analysis.icu.segmentation.ICUTokenizer;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterIterator;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.jspecify.annotations.Nullable;

/**
 * Reads words as people type them: without regard to case or accents, stemmed, split at inner punctuation and at changes
 * of case, and in scripts without spaces too. Safe for many threads.
 */
public final class SearchWords {
    private static final String UNSPACED =
            "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}ー\\p{IsHangul}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}";

    /** ASCII is told first, since finding a character's script is slow. */
    private static final String LETTERS = "(?:[A-Za-z0-9]++|[\\p{L}\\p{M}\\p{N}&&[^" + UNSPACED + "]])++";

    private static final Pattern WORD =
            Pattern.compile(LETTERS + "(?:[-‐‑._@']" + LETTERS + ")*+|([" + UNSPACED + "][\\p{M}" + UNSPACED + "]*+)");

    /** Marks that belong to a name, as in C++ and F#, and those that do not part a word, as in 1,000. */
    private static final Pattern MARKS = Pattern.compile(
            "(?<=\\p{L})\\+\\+(?![\\p{L}+])|(?<=\\b\\p{L})#(?![\\p{L}\\p{N}])|[’‘ʼ]|(?<=\\d),(?=\\d{3}(?!\\d))|\\u00AD");

    private static final Pattern ENDING = Pattern.compile("(?:'[sS]|(?<=\\p{Lu}{2})s)$");
    private static final Pattern JOINER = Pattern.compile("[-‐‑_@']|(?<!\\d)\\.|\\.(?!\\d)");
    private static final Pattern AFTER_ACRONYM = Pattern.compile("(?<=\\p{Lu}{2})(?=\\p{Lu}\\p{Ll}{2})");
    private static final Pattern QUANTITY = Pattern.compile("\\d+(?:\\.\\d+)?[a-z]*");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** A shorter piece after the digits of a code, as in "db-01-eu", is still of the code. */
    private static final int SHORTEST_WORD = 4;

    /** A longer run with digits is a hash or a key, whose parts mean nothing. */
    private static final int LONGEST_SPLIT_CODE = 30;

    private static final int LONGEST_REMEMBERED = 40;

    private static final Analyzer PARTS = new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            byte[] types = WordDelimiterIterator.DEFAULT_WORD_DELIM_TABLE.clone();
            types['.'] = types['0'];
            int flags = WordDelimiterGraphFilter.GENERATE_WORD_PARTS
                    | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
                    | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE
                    | WordDelimiterGraphFilter.SPLIT_ON_NUMERICS;
            Tokenizer whole = new KeywordTokenizer();
            return new TokenStreamComponents(
                    whole, new ICUFoldingFilter(new WordDelimiterGraphFilter(whole, false, types, flags, null)));
        }
    };

    /** Thai and its kin are cut by a dictionary. Chinese, Japanese and Korean give each character and each pair. */
    private static final Analyzer WITHOUT_SPACES = new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer words = new ICUTokenizer(new DefaultICUTokenizerConfig(false, true));
            int scripts =
                    CJKBigramFilter.HAN | CJKBigramFilter.HIRAGANA | CJKBigramFilter.KATAKANA | CJKBigramFilter.HANGUL;
            return new TokenStreamComponents(words, new CJKBigramFilter(new ICUFoldingFilter(words), scripts, true));
        }
    };

    private record Remembered(String typed, List<Spelling> words) {}

    /** By the hash of what stood between two spaces. */
    private static final AtomicReferenceArray<Remembered> RECENT = new AtomicReferenceArray<>(1 << 15);

    private SearchWords() {}

    /** A text's words, in order. */
    public static List<Spelling> of(String text) {
        List<Spelling> words = new ArrayList<>();
        for (int start = 0, end = 0; end <= text.length(); end++) {
            if (end == text.length() || text.charAt(end) <= ' ') {
                words.addAll(start < end ? remembered(text.substring(start, end)) : List.of());
                start = end + 1;
            }
        }
        return words;
    }

    private static List<Spelling> remembered(String typed) {
        if (typed.length() > LONGEST_REMEMBERED) {
            return read(typed);
        }
        int slot = Math.floorMod(typed.hashCode(), RECENT.length());
        Remembered known = RECENT.get(slot);
        if (known == null || !known.typed().equals(typed)) {
            known = new Remembered(typed, read(typed));
            RECENT.lazySet(slot, known);
        }
        return known.words();
    }

    private static List<Spelling> read(String typed) {
        String marked = MARKS.matcher(Normalizer.normalize(typed, Normalizer.Form.NFC))
                .replaceAll(mark -> switch (mark.group()) {
                    case "++" -> "plusplus";
                    case "#" -> "sharp";
                    case ",", "\u00AD" -> "";
                    default -> "'";
                });
        List<Spelling> words = new ArrayList<>(1);
        for (Matcher word = WORD.matcher(marked); word.find(); ) {
            if (word.group(1) == null) {
                words.add(spell(ENDING.matcher(word.group()).replaceFirst("")));
            } else {
                analyze(WITHOUT_SPACES, word.group()).forEach(term -> words.add(Spelling.plain(term, false)));
            }
        }
        return words;
    }

    private static Spelling spell(String word) {
        String folded = fold(word);
        if (Terms.isFunctionWord(folded)) {
            return Spelling.plain(stem(folded), word.length() == 1 || !word.equals(word.toUpperCase(Locale.ROOT)));
        }
        if (isPlain(folded) && word.chars().skip(1).noneMatch(Character::isUpperCase)) {
            return Spelling.plain(stem(folded), false);
        }
        List<String> typed = List.of(JOINER.split(word, -1));
        List<String> pieces = typed.stream().map(SearchWords::fold).toList();
        boolean isAddress = word.indexOf('@') >= 0;
        int inCode = isAddress ? pieces.size() : piecesInCode(pieces);
        String code = inCode == 0 ? null : isAddress ? folded : join(pieces.subList(0, inCode));
        String shape = code == null ? null : isAddress ? "~@" : shape(code, word);

        Set<String> indexed = new LinkedHashSet<>();
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            boolean isHash = pieces.get(i).length() > LONGEST_SPLIT_CODE && hasDigit(pieces.get(i));
            for (String part : isHash
                    ? List.<String>of()
                    : analyze(PARTS, AFTER_ACRONYM.matcher(typed.get(i)).replaceAll("_"))) {
                indexed.add(stem(part));
                if (i >= inCode && !Terms.isFunctionWord(part) && (part.length() > 1 || hasDigit(part))) {
                    parts.add(stem(part));
                }
            }
            indexed.add(stem(pieces.get(i)));
            if (i > 0 && (hasDigit(pieces.get(i - 1)) || hasDigit(pieces.get(i)))) {
                indexed.add(join(pieces.subList(i - 1, i + 1)));
            }
        }
        String joined = stem(join(pieces));
        Stream.of(joined, code, shape).filter(Objects::nonNull).forEach(indexed::add);
        if (code == null && parts.isEmpty()) {
            parts.add(joined);
        }
        boolean isWhole = inCode == pieces.size() || parts.equals(List.of(joined));
        return new Spelling(List.copyOf(parts), isWhole ? null : joined, code, shape, List.copyOf(indexed), false);
    }

    /** A code goes up to its last digit, and so is "p53" in "p53-dependent". "10am" and "5-year" have none. */
    private static int piecesInCode(List<String> pieces) {
        int end = pieces.size();
        while (end > 0 && !hasDigit(pieces.get(end - 1))) {
            end--;
        }
        if (end == 0 || (end == 1 && QUANTITY.matcher(pieces.get(0)).matches())) {
            return 0;
        }
        while (end < pieces.size() && pieces.get(end).length() < SHORTEST_WORD) {
            end++;
        }
        return end;
    }

    /** A date or a range has none: a text with another one may well be wanted. */
    private static @Nullable String shape(String code, String word) {
        return word.chars().anyMatch(unit -> unit == '.' || Character.isLetter(unit))
                ? "~" + DIGITS.matcher(code).replaceAll("0")
                : null;
    }

    /** Two numbers stay apart, or 10-42 would be 104-2. */
    private static String join(List<String> pieces) {
        StringBuilder joined = new StringBuilder();
        for (String piece : pieces) {
            boolean partsNumbers = !joined.isEmpty()
                    && !piece.isEmpty()
                    && Character.isDigit(joined.charAt(joined.length() - 1))
                    && Character.isDigit(piece.charAt(0));
            joined.append(partsNumbers ? "." : "").append(piece);
        }
        return joined.toString();
    }

    private static String fold(String word) {
        return word.chars().allMatch(unit -> unit < 0x80)
                ? word.toLowerCase(Locale.ROOT)
                : ICUFoldingFilter.NORMALIZER.normalize(word);
    }

    private static boolean isPlain(String folded) {
        return folded.chars().allMatch(unit -> unit >= 'a' && unit <= 'z');
    }

    private static boolean hasDigit(String piece) {
        return piece.chars().anyMatch(Character::isDigit);
    }

    private static List<String> analyze(Analyzer analyzer, String text) {
        List<String> terms = new ArrayList<>();
        try (TokenStream tokens = analyzer.tokenStream("", text)) {
            CharTermAttribute term = tokens.getAttribute(CharTermAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                terms.add(term.toString());
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return terms;
    }
}

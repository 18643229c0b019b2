package dev.engram.machine.internal.encode.domain;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The words and punctuation marks of a text. Marks count, because they end lists and belong to some names. */
public final class Tokens {
    /** The rest of a longer text is not read. */
    static final int MOST = 200;

    static final int SHAPES = 32;

    private static final Pattern COMPOUND = Pattern.compile("\\p{L}++(?:-\\p{L}++)++");

    private final String text;
    private final String[] keys;
    private final int[] starts;
    private final int[] ends;

    private Tokens(String text, List<Word> tokens) {
        int size = Math.min(MOST, tokens.size());
        this.text = text;
        this.keys = new String[size];
        this.starts = new int[size];
        this.ends = new int[size];
        for (int i = 0; i < size; i++) {
            keys[i] = tokens.get(i).symbol().key();
            starts[i] = tokens.get(i).start();
            ends[i] = tokens.get(i).end();
        }
    }

    /**
     * Cuts a text into tokens.
     *
     * @param cutsCompounds whether "French-language" is three tokens; an identifier with a digit is always one
     */
    public static Tokens of(String text, boolean cutsCompounds) {
        List<Word> tokens = new ArrayList<>();
        int at = 0;
        for (Word word : Word.split(text)) {
            addMarks(text, at, word.start(), tokens);
            String written = word.symbol().text();
            if (cutsCompounds
                    && written.indexOf('-') > 0
                    && COMPOUND.matcher(written).matches()) {
                addParts(text, word, tokens);
            } else {
                tokens.add(word);
            }
            at = word.end();
        }
        addMarks(text, at, text.length(), tokens);
        return new Tokens(text, tokens);
    }

    public int size() {
        return keys.length;
    }

    /** The token without regard to case. */
    public String key(int token) {
        return keys[token];
    }

    public List<String> keys() {
        return List.of(keys);
    }

    String written(int token) {
        return text.substring(starts[token], ends[token]);
    }

    public boolean isMark(int token) {
        return !Character.isLetterOrDigit(text.codePointAt(ends[token] - 1))
                && !Character.isLetterOrDigit(text.codePointAt(starts[token]));
    }

    /** Whether it starts with a letter that is no capital: the words that join names, more than the names. */
    public boolean isPlain(int token) {
        int first = text.codePointAt(starts[token]);
        return Character.isLetter(first) && !Character.isUpperCase(first);
    }

    /** Whether it starts with a capital, or is the mark after an initial or a hyphen inside a name. False outside the text. */
    boolean isCapitalised(int token) {
        if (token < 0 || token >= size()) {
            return false;
        }
        if (keys[token].equals("-")) {
            return token > 0
                    && token + 1 < size()
                    && ends[token - 1] + 1 == starts[token + 1]
                    && startsWithCapital(token - 1)
                    && startsWithCapital(token + 1);
        }
        boolean afterInitial = token > 0 && keys[token].equals(".") && keys[token - 1].length() == 1;
        return startsWithCapital(afterInitial ? token - 1 : token);
    }

    private boolean startsWithCapital(int token) {
        return Character.isUpperCase(text.codePointAt(starts[token]));
    }

    /** The nearest plain word in one direction, or a number outside the text if there is none. */
    public int nextPlain(int from, int step) {
        int token = from + step;
        while (token >= 0 && token < size() && !isPlain(token)) {
            token += step;
        }
        return token;
    }

    /** From 1 to {@link #SHAPES}, exclusive: the kinds of character that a token has. */
    public int shape(int number, boolean cased) {
        String token = cased ? written(number) : key(number);
        boolean small = false;
        boolean capital = false;
        boolean digit = false;
        for (int i = 0; i < token.length(); i++) {
            char character = token.charAt(i);
            capital |= Character.isUpperCase(character);
            small |= Character.isLetter(character) && !Character.isUpperCase(character);
            digit |= Character.isDigit(character);
        }
        if (digit && !small && !capital) {
            return 16 + Math.min(token.length(), 6);
        }
        return 1 + (small ? 1 : 0) + (capital ? 2 : 0) + (digit ? 4 : 0) + (token.length() == 1 && !digit ? 8 : 0);
    }

    /** Whether a token lies between two places of the text. */
    public boolean isWithin(int token, int start, int end) {
        return starts[token] >= start && ends[token] <= end;
    }

    public Symbol symbol(Span span) {
        return Symbol.of(text.substring(starts[span.first()], ends[span.last()]));
    }

    /** The spans that are the same symbol as the whole of a name. */
    public List<Span> find(Tokens name) {
        List<Span> found = new ArrayList<>(0);
        for (int first = 0; name.size() > 0 && first + name.size() <= size(); first++) {
            int same = 0;
            while (same < name.size() && keys[first + same].equals(name.keys[same])) {
                same++;
            }
            if (same == name.size()) {
                Span span = new Span(first, first + same - 1);
                if (same == 1 || symbol(span).equals(Symbol.of(name.text))) {
                    found.add(span);
                }
            }
        }
        return found;
    }

    private static void addMarks(String text, int from, int to, List<Word> tokens) {
        for (int at = from; at < to && tokens.size() < MOST; at = text.offsetByCodePoints(at, 1)) {
            int point = text.codePointAt(at);
            if (!Character.isWhitespace(point)
                    && !Character.isSpaceChar(point)
                    && !Character.isIdentifierIgnorable(point)) {
                tokens.add(between(text, at, at + Character.charCount(point)));
            }
        }
    }

    private static void addParts(String text, Word compound, List<Word> tokens) {
        int start = compound.start();
        for (int at = start; at < compound.end(); at++) {
            if (text.charAt(at) == '-') {
                tokens.add(between(text, start, at));
                tokens.add(between(text, at, at + 1));
                start = at + 1;
            }
        }
        tokens.add(between(text, start, compound.end()));
    }

    private static Word between(String text, int start, int end) {
        return new Word(Symbol.of(text.substring(start, end)), start, end);
    }
}

package dev.engram.ingest.internal.text;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Finds the sentences of prose. {@link BreakIterator} knows punctuation, quotes and brackets, but not line breaks,
 * abbreviations or sentences that begin in lower case. So {@link LineBreaks} first cuts the text into runs, and the
 * iterator reads a copy of each in which every full stop is plainly an end or plainly not.
 */
public final class SentenceSplitter {
    /** A longer sentence is cut at a space. */
    public static final int MAX_LENGTH = 2000;

    private static final int LONGEST_ITEM = 300;
    private static final Pattern BEFORE_ITEM = Pattern.compile("(?:[:,;.]|\\b(?:and|or|then|are))\\s\\d+$");
    private static final Pattern GOES_ON =
            Pattern.compile("(?:is|was|are|were|has|had|and|by|in|on|at|for|from|with|which|as)\\b");

    private final List<Span> sentences = new ArrayList<>();
    private final String text;

    private SentenceSplitter(String text) {
        this.text = text;
    }

    /** The sentences in order, without the space around them. Each has a letter or a digit. */
    public static List<Span> split(String text) {
        return split(text, 0, text.length());
    }

    static List<Span> split(String text, int from, int to) {
        SentenceSplitter splitter = new SentenceSplitter(text);
        LineBreaks.runs(text, from, to).forEach(run -> splitter.splitRun(run.start(), run.end()));
        return splitter.sentences;
    }

    /** A stretch as one sentence, whatever its stops; as several only if it is too long. */
    static List<Span> whole(String text, int from, int to) {
        SentenceSplitter splitter = new SentenceSplitter(text);
        splitter.add(from, to);
        return splitter.sentences;
    }

    private void splitRun(int start, int to) {
        char[] copy = new char[to - start];
        text.getChars(start, to, copy, 0);
        boolean several = false;
        for (int i = 0; i < copy.length; i++) {
            if (Characters.isSpace(copy[i])) {
                copy[i] = ' ';
            } else if (Characters.isStop(copy[i])) {
                several |= settle(copy, i, start);
            }
        }
        if (!several) {
            add(start, to);
            return;
        }
        BreakIterator boundaries = BreakIterator.getSentenceInstance(Locale.ROOT);
        boundaries.setText(new String(copy));
        int previous = 0;
        for (int end = boundaries.next(); end != BreakIterator.DONE; end = boundaries.next()) {
            add(start + previous, start + end);
            previous = end;
        }
    }

    /** Rewrites the copy around one stop, and says whether another sentence may follow it. */
    private boolean settle(char[] copy, int stop, int offset) {
        int after = stop + 1;
        while (after < copy.length && Characters.isCloser(copy[after])) {
            // The iterator knows no raised digits.
            copy[after] = Character.getType(copy[after]) == Character.OTHER_NUMBER ? ')' : copy[after];
            after++;
        }
        int next = after;
        while (next < copy.length && Characters.isSpace(copy[next])) {
            next++;
        }
        if (next == copy.length) {
            return false;
        }
        if (copy[stop] > '~') {
            return true;
        }
        boolean quotedCry = copy[stop] != '.' && after > stop + 1 && Character.isLowerCase(copy[next]);
        if (next == after
                || quotedCry
                || isInName(stop, next, offset)
                || isItemNumber(offset + stop, offset, offset + copy.length)
                || (copy[stop] == '.' && Abbreviations.continues(text, offset + stop, offset + next))) {
            copy[stop] = 'x';
            return false;
        }
        if (Character.isLetterOrDigit(copy[next])) {
            copy[next] = 'X';
        }
        return true;
    }

    /** As in "the album Help! was". A cry in lower case, or at the start, ends its sentence. */
    private boolean isInName(int stop, int next, int offset) {
        String word = text.charAt(offset + stop) == '!' ? Abbreviations.wordBefore(text, offset + stop) : "";
        int start = offset + stop - word.length();
        return !word.isEmpty()
                && Character.isUpperCase(word.charAt(0))
                && Character.isLowerCase(text.charAt(offset + next))
                && start - 2 >= offset
                && Character.isLowerCase(text.charAt(start - 2))
                && GOES_ON.matcher(text).region(offset + next, text.length()).lookingAt();
    }

    /** Whether a stop follows a number that counts the items of a list within a line: "1. a wrench, 2. a file". */
    private boolean isItemNumber(int stop, int from, int to) {
        String word = text.charAt(stop) == '.' && stop > from && Character.isDigit(text.charAt(stop - 1))
                ? Abbreviations.wordBefore(text, stop)
                : "";
        if (!word.matches("\\d\\d?")
                || !BEFORE_ITEM
                        .matcher(text)
                        .region(Math.max(from, stop - 8), stop)
                        .find()) {
            return false;
        }
        int number = Integer.parseInt(word);
        return number == 1
                ? text.substring(stop, Math.min(to, stop + LONGEST_ITEM)).contains(" 2. ")
                : text.substring(Math.max(0, stop - LONGEST_ITEM), stop)
                        .matches("(?s)(?:.*\\s)?" + (number - 1) + "\\. .*");
    }

    private void add(int from, int to) {
        int start = from;
        while (start < to) {
            if (Characters.isSpace(text.charAt(start))) {
                start++;
                continue;
            }
            int cut = to - start > MAX_LENGTH ? cutBefore(start + MAX_LENGTH) : to;
            int end = cut;
            while (Characters.isSpace(text.charAt(end - 1))) {
                end--;
            }
            if (Characters.hasWords(text, start, end)) {
                sentences.add(new Span(start, end, Wording.of(text.substring(start, end))));
            }
            start = cut;
        }
    }

    private int cutBefore(int limit) {
        for (int at = limit; at > limit - MAX_LENGTH / 2; at--) {
            if (Characters.isSpace(text.charAt(at))) {
                return at;
            }
        }
        return Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
    }
}

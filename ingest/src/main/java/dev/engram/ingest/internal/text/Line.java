package dev.engram.ingest.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of a text, without the space around it.
 *
 * @param indent the column of its first character
 */
record Line(String text, int start, int end, int indent) {
    private static final int TAB = 8;
    private static final Pattern LIST_MARKER =
            Pattern.compile("(?:[-+•◦▪‣·●–]|\\*{1,3}|\\d{1,3}[.)]|\\(?[a-z]\\)|\\(\\d{1,2}\\)|o(?= +\\p{Lu}))\\h+");

    static List<Line> all(String text, int from, int to) {
        List<Line> lines = new ArrayList<>();
        int start = from;
        while (start < to) {
            int end = start;
            while (end < to && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
                end++;
            }
            lines.add(trimmed(text, start, end));
            start = end + (text.startsWith("\r\n", end) ? 2 : 1);
        }
        return lines;
    }

    private static Line trimmed(String text, int from, int to) {
        int start = from;
        int end = to;
        int indent = 0;
        while (start < end && Characters.isSpace(text.charAt(start))) {
            indent += text.charAt(start++) == '\t' ? TAB - indent % TAB : 1;
        }
        while (start < end && Characters.isSpace(text.charAt(end - 1))) {
            end--;
        }
        return new Line(text, start, end, indent);
    }

    String content() {
        return text.substring(start, end);
    }

    boolean isBlank() {
        return start == end;
    }

    /** False for a rule or an underline too. */
    boolean hasWords() {
        return Characters.hasWords(text, start, end);
    }

    /** The columns that it fills, which are the same however its accents are written. */
    int width() {
        int width = 0;
        for (int at = start; at < end; at++) {
            width += Characters.isAccent(text.charAt(at)) ? 0 : 1;
        }
        return width;
    }

    Matcher matcher(Pattern pattern) {
        return pattern.matcher(text).region(start, end);
    }

    int afterListMarker() {
        if (startsWithCapital()) {
            return start;
        }
        Matcher marker = matcher(LIST_MARKER);
        return marker.lookingAt() ? marker.end() : start;
    }

    boolean isListItem() {
        return afterListMarker() > start;
    }

    boolean endsWith(String characters) {
        return !isBlank() && characters.indexOf(text.charAt(end - 1)) >= 0;
    }

    /** Most lines do, and then no pattern for a marker need be tried. */
    boolean startsWithCapital() {
        return !isBlank() && Character.isUpperCase(text.codePointAt(start));
    }

    boolean startsInLowerCase() {
        return !isBlank() && Character.isLowerCase(text.codePointAt(start));
    }

    boolean endsInStop() {
        return !isBlank() && stops(beforeClosers());
    }

    boolean stopsWithin() {
        int last = beforeClosers();
        for (int at = start + 1; at < last; at++) {
            char before = text.charAt(at - 1);
            if (text.charAt(at + 1) == ' '
                    && (Character.isLetter(before) || Characters.isAccent(before))
                    && stops(at)) {
                return true;
            }
        }
        return false;
    }

    private int beforeClosers() {
        int last = end - 1;
        while (last > start && Characters.isCloser(text.charAt(last))) {
            last--;
        }
        return last;
    }

    private boolean stops(int at) {
        char character = text.charAt(at);
        return Characters.isStop(character) && !(character == '.' && Abbreviations.leadsOn(text, at));
    }
}

package dev.engram.ingest.internal.text;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways in which people mark a heading in plain text. A heading gives no facts, so a doubtful line is none. */
final class TextHeadings {
    private static final int MAX_WIDTH = 100;
    private static final Pattern UNDERLINE = Pattern.compile("([-=~^*+#\"'_.`])\\1{2,}+");
    private static final Pattern MARKED = Pattern.compile("(?:#{1,6}|={1,6}) +(\\S.*?)(?: +[#=]+)?");
    private static final Pattern DEPTH = Pattern.compile("(#{1,6}|={1,6}) |\\d{1,2}(?:\\.\\d{1,2})+");
    private static final Pattern FRAMED = Pattern.compile("([-=*])\\1{2,} *(\\w.*?) *\\1{3,}");
    private static final Pattern NUMBERED = Pattern.compile("\\d{1,2}(?:\\.\\d{1,2})+\\.? +\\p{Lu}\\S*(?: \\S+){0,7}");
    private static final Pattern CAPITALS =
            Pattern.compile("(\\p{Lu}[\\p{Lu}\\p{M}]{2,}(?: [\\p{Lu}\\p{M}&/-]+){0,3}):?");

    /** The first line of an entry in a Debian changelog: the package and its version. */
    private static final Pattern RELEASE = Pattern.compile("(\\S+ \\(\\S+\\)) [\\w -]+; urgency=.*");

    /** That of an entry in a NEWS file: a version, perhaps with its date. */
    private static final Pattern VERSION =
            Pattern.compile("(?:\\* )?((?i:(?:\\w+ )?changes (?:in|for) )?(?i:version |release |v)?"
                    + "\\d+\\.\\d[\\w.-]*(?:,? +(?:- +)?[(\\[\\d].*)?):?");

    private TextHeadings() {}

    /** The words of the heading on the line at this index, or null if it is no heading. */
    static @Nullable String at(List<Line> lines, int index) {
        Line line = lines.get(index);
        if (index + 1 == lines.size() || line.width() > MAX_WIDTH || !line.hasWords()) {
            return null;
        }
        boolean opensBlock = index == 0 || !lines.get(index - 1).hasWords();
        Line next = lines.get(index + 1);
        if (isUnderlined(line, next, opensBlock)) {
            return line.content();
        }
        if (!opensBlock || line.endsWith(".,;")) {
            return null;
        }
        Matcher marked = line.matcher(MARKED);
        // A comment in a script also starts with #, and has more lines right below it.
        if (line.indent() == 0
                && marked.matches()
                && (next.isBlank()
                        || (line.content().startsWith("##") && !next.content().startsWith("#")))) {
            return marked.group(1);
        }
        Matcher framed = line.matcher(FRAMED);
        if (framed.matches()) {
            return framed.group(2);
        }
        Matcher release = line.matcher(RELEASE);
        if (release.matches()) {
            return release.group(1);
        }
        Matcher version = line.matcher(VERSION);
        if (line.indent() == 0 && version.matches() && (next.isBlank() || next.indent() > 0 || next.isListItem())) {
            return version.group(1);
        }
        if (isDateLine(lines, index)) {
            return line.content();
        }
        Matcher capitals = line.matcher(CAPITALS);
        if (capitals.matches() && (next.isBlank() || next.indent() > line.indent()) && lowerCaseFollows(lines, index)) {
            return capitals.group(1);
        }
        return next.isBlank() && line.matcher(NUMBERED).matches() ? line.content() : null;
    }

    /** From 1. Only its marks or its number tell that a heading lies under another. */
    static int level(Line heading) {
        Matcher depth = heading.matcher(DEPTH);
        if (!depth.lookingAt() || heading.matcher(VERSION).matches()) {
            return 1;
        }
        return depth.group(1) == null
                ? depth.group().split("\\.", -1).length
                : depth.group(1).length();
    }

    /** As in minutes or a diary. Below a label, a date is that label's value. */
    private static boolean isDateLine(List<Line> lines, int index) {
        String words = lines.get(index).content();
        return !WrittenDate.hasOtherWords(words)
                && WrittenDate.in(words, true)
                        .or(() -> WrittenDate.in(words, false))
                        .isPresent()
                && (index < 2 || !lines.get(index - 2).endsWith(":"));
    }

    /** A rule that is far from the line's own length only separates what is above it from what is below. */
    private static boolean isUnderlined(Line line, Line next, boolean opensBlock) {
        if (next.hasWords()
                || !next.matcher(UNDERLINE).matches()
                || next.content().equals("```")) {
            return false;
        }
        return next.width() == line.width()
                || (opensBlock && !line.endsWith(".") && 4 * next.width() >= 3 * line.width());
    }

    private static boolean lowerCaseFollows(List<Line> lines, int index) {
        return lines.subList(index + 1, Math.min(lines.size(), index + 4)).stream()
                .anyMatch(line -> line.content().chars().anyMatch(Character::isLowerCase));
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.machine.internal.search.SoftLists;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Mends words that a line's end has split. The document's own words, and else those of English, tell "in-/stall" from "well-/known". */
final class Hyphens {
    private static final Pattern WORD = Pattern.compile("\\p{L}++(?:-\\p{L}++)?");
    private static final Pattern SPLIT = Pattern.compile("(?<!\\p{L})(\\p{L}++)[-\\u00AD\\u2010]\\n(\\p{L}++)");

    private final Set<String> words = new HashSet<>();

    Hyphens(List<PdfLine> lines) {
        String text = String.join("\n", lines.stream().map(PdfLine::text).toList());
        WORD.matcher(SPLIT.matcher(text).replaceAll(" "))
                .results()
                .forEach(word -> words.add(word.group().toLowerCase(Locale.ROOT)));
    }

    String mend(String paragraph) {
        return SPLIT.matcher(paragraph).replaceAll(split -> isCompound(split) ? "$1-$2" : "$1$2");
    }

    private boolean isCompound(MatchResult split) {
        String first = split.group(1).toLowerCase(Locale.ROOT);
        String second = split.group(2).toLowerCase(Locale.ROOT);
        return !words.contains(first + second)
                && (Character.isUpperCase(split.group(2).charAt(0))
                        || words.contains(first + "-" + second)
                        || (words.contains(first) && words.contains(second))
                        || (isWord(first) && isWord(second) && !SoftLists.isKnown(first + second)));
    }

    /** The vocabulary has many syllables of three letters as names. */
    private static boolean isWord(String part) {
        return part.length() > 3 && SoftLists.isKnown(part);
    }
}

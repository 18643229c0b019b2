package dev.engram.machine.internal.english;

import dev.engram.index.internal.facts.Excerpt;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The members of a list within one sentence: "billing, search and checkout". */
final class Enumeration {
    private static final String JOINT = "(?:,?\\s+(?:and|&|as\\s+well\\s+as|plus)\\s+|[,;]\\s+)";
    private static final Pattern BETWEEN = Pattern.compile(JOINT);
    private static final Pattern GAP = Pattern.compile(JOINT + "(?:(?i:the|an?)\\s+)?");
    private static final Pattern CLOSING = Pattern.compile(".*\\s(?:and|&|as|plus)\\s.*", Pattern.DOTALL);
    private static final Pattern OPENING = Pattern.compile("^(?i:the|an?|both)\\s+");

    private static final Pattern DESCRIPTION =
            Pattern.compile("^(?:(?:The|\\p{Ll}+) )*\\p{Ll}+ (?=\\p{Lu})|, \\p{Ll}.*");

    private Enumeration() {}

    /** Whether it lists names. Other words that "and" joins are more often one description. */
    static boolean isOfNames(String text) {
        return isOne(text) && members(text).stream().allMatch(Enumeration::isName);
    }

    private static boolean isOne(String text) {
        return CLOSING.matcher(text).matches();
    }

    /** Those of a span, and the like symbols of the sentence's facts that are listed together with it. */
    static List<String> around(Verdict.Span span, Excerpt excerpt) {
        String sentence = excerpt.wording();
        String text = span.text();
        if (span.start() >= 0 && sentence.startsWith(text, span.start())) {
            List<String> symbols = Candidate.allOf(excerpt).stream()
                    .flatMap(candidate -> members(candidate.symbol().text()).stream())
                    .filter(symbol ->
                            isName(symbol) == isName(members(span.text()).get(0)))
                    .sorted(Comparator.comparingInt(symbol -> -symbol.length()))
                    .toList();
            String widest = widened(sentence, span.start(), span.start() + text.length(), symbols);
            // A comma alone more often sets off a remark than a member.
            text = isOne(widest) ? widest : text;
        }
        List<String> members = members(text);
        boolean areNames = members.stream().anyMatch(Enumeration::isName);
        return members.stream().map(member -> areNames ? name(member) : member).toList();
    }

    private static String widened(String sentence, int start, int end, List<String> symbols) {
        for (String symbol : symbols) {
            int after = sentence.indexOf(symbol, end);
            int before = sentence.lastIndexOf(symbol, start - symbol.length());
            if (after >= 0 && GAP.matcher(sentence.substring(end, after)).matches()) {
                return widened(sentence, start, after + symbol.length(), symbols);
            }
            if (before >= 0
                    && GAP.matcher(sentence.substring(before + symbol.length(), start))
                            .matches()) {
                return widened(sentence, before, end, symbols);
            }
        }
        return sentence.substring(start, end);
    }

    /** Without what describes it, as in "the otter Pip" or "Pip, an otter". */
    private static String name(String member) {
        return DESCRIPTION.matcher(member).replaceAll("");
    }

    /** Never empty. */
    private static List<String> members(String text) {
        List<String> members = (isOne(text) ? BETWEEN.splitAsStream(text) : Stream.of(text))
                .map(member -> OPENING.matcher(member)
                        .replaceFirst(found ->
                                Character.isUpperCase(member.charAt(0)) && isName(member.substring(found.end()))
                                        ? found.group()
                                        : ""))
                .filter(member -> !member.isBlank())
                .toList();
        return members.isEmpty() ? List.of(text) : members;
    }

    private static boolean isName(String text) {
        return !text.isEmpty() && !Character.isLowerCase(text.codePointAt(0));
    }
}

package dev.engram.machine.internal.read;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who says something, and to whom. Either may be unknown. */
public record Voice(@Nullable String speaker, @Nullable String addressee) {
    public static final Voice NOBODY = new Voice(null, null);

    private static final Pattern FIRST_PERSON =
            Pattern.compile("\\b(?:(?<! \\p{Lu}\\p{L}{1,20} )[Ii](?![.\\-/])|(?i:me|my|myself))\\b");

    private static final Pattern SECOND_PERSON = Pattern.compile("(?i)\\byour?\\b");

    /** A quotation, whose pronouns are someone else's, or a pronoun with the verb that follows it. */
    private static final Pattern PRONOUN = Pattern.compile(
            "\"[^\"]*\"|“[^”]*”|(?i)(?<![\\w./@-])(?<pronoun>i|me|myself|my|(?<=of |[i'’]s |are |all )mine|you|yourself|your|yours)"
                    + "(?<verb>['’](?:m|re|ve|ll|d)|(?<=i|you) (?:am|are|have))?(?![\\w/@-]|\\.\\w)");

    /** Whether a question is in the first person. The texts' own "I" is then the best that can be matched with it. */
    public static boolean isOwn(String question) {
        return FIRST_PERSON.matcher(question).find();
    }

    /** Whether a sentence is about the one who is spoken to, and not about its speaker. */
    static boolean isAboutYou(String sentence) {
        return SECOND_PERSON.matcher(sentence).find() && !isOwn(sentence);
    }

    /** That of the one who is spoken to. */
    public Voice turned() {
        return new Voice(/* speaker= */ addressee, /* addressee= */ speaker);
    }

    /** A sentence with the names in place of "I" and "you": "My sister lives in Oslo" is about Jonas's sister. */
    public String named(String sentence) {
        return speaker == null
                ? sentence
                : PRONOUN.matcher(sentence).replaceAll(found -> Matcher.quoteReplacement(replacement(found)));
    }

    private String replacement(MatchResult found) {
        String pronoun = found.group(1) == null ? "" : found.group(1).toLowerCase(Locale.ROOT);
        String name = pronoun.isEmpty() ? null : pronoun.startsWith("you") ? addressee : speaker;
        if (name == null) {
            return found.group();
        }
        if (found.group(2) == null) {
            return pronoun.matches("my|mine|yours?") ? name + "'s" : name;
        }
        return name
                + switch (found.group(2).substring(1).toLowerCase(Locale.ROOT)) {
                    case "ve", "have" -> " has";
                    case "ll" -> " will";
                    case "d" -> " would";
                    default -> " is";
                };
    }
}

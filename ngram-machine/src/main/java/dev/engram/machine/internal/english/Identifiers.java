package dev.engram.machine.internal.english;

import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words of a question that have a digit. They link only exactly: ticket 4821 says nothing of ticket 4822. */
final class Identifiers {
    private static final Pattern DIGITS = Pattern.compile("\\p{Nd}+");

    /** Letters and then a number, as in INC-1042 or v2.3, unlike 19th or 1990s. */
    private static final Pattern CODE = Pattern.compile("\\p{L}.*\\p{Nd}.*");

    private final Set<String> wanted;

    Identifiers(String question) {
        this.wanted = identifiers(question);
    }

    static boolean isCode(String word) {
        return CODE.matcher(word).matches();
    }

    /** Whether the space has each of the question's codes, or else all of that code's parts. */
    boolean areKnown(Matches found) {
        return wanted.stream().filter(Identifiers::isCode).allMatch(code -> {
            List<String> terms = Terms.of(code);
            return found.passagesWith().containsKey(code)
                    || (terms.size() > 1 && found.passagesWith().keySet().containsAll(terms.subList(1, terms.size())));
        });
    }

    /** False if the excerpt lacks one of the identifiers, and has another of the same form. */
    boolean admit(Excerpt excerpt) {
        if (wanted.isEmpty()) {
            return true;
        }
        Set<String> terms = excerpt.terms();
        Set<String> otherForms = terms.stream()
                .filter(term -> !wanted.contains(term))
                .map(Identifiers::form)
                .collect(Collectors.toSet());
        return wanted.stream().allMatch(word -> terms.contains(word) || !otherForms.contains(form(word)));
    }

    private static Set<String> identifiers(String text) {
        return Word.keys(Word.split(text)).stream()
                .filter(word -> DIGITS.matcher(word).find())
                .collect(Collectors.toSet());
    }

    /** A plain number is like those of its length. In a code, any number is like any other. */
    private static String form(String word) {
        return DIGITS.matcher(word).matches()
                ? "#".repeat(word.length())
                : DIGITS.matcher(word).replaceAll("#");
    }
}

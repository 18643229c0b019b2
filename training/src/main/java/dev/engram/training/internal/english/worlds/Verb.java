package dev.engram.training.internal.english.worlds;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A verb and what follows it, as in {@code own}, {@code work at}, {@code be based in} or {@code did be born in}.
 *
 * @param head its first word
 * @param middle the words between that and the preposition, each after a space
 * @param preposition after a space, or empty
 */
record Verb(String head, String middle, String preposition, boolean isPast, String past, String participle) {
    private static final Pattern FORM =
            Pattern.compile("(did )?(\\S+)(.*?)( (?:at|in|on|to|for|of|with|from|by|as|under|through|against|about))?");

    /** @param irregular by their first, the three forms of the verbs that are not regular */
    static Verb parse(String text, Map<String, List<String>> irregular) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new IllegalArgumentException("no verb: " + text);
        }
        String head = form.group(2);
        String regular = head.replaceFirst("(?<=[^aeiou])y$", "i").replaceFirst("e$", "") + "ed";
        List<String> forms = irregular.getOrDefault(head, List.of(head, regular, regular));
        return new Verb(
                head,
                form.group(3),
                Objects.toString(form.group(4), ""),
                form.group(1) != null,
                forms.get(1),
                forms.get(2));
    }

    boolean isCopula() {
        return head.equals("be");
    }

    boolean hasPassive() {
        return !isCopula() && !head.equals("have") && preposition.isEmpty();
    }

    /** "works at", "were born in" */
    String finite(boolean plural) {
        String first =
                isCopula() ? be(plural) : isPast ? past : plural ? head : Noun.withS(head.equals("have") ? "ha" : head);
        return first + middle + preposition;
    }

    /** "does not work at" */
    String denied(boolean plural) {
        return auxiliary(plural) + " not" + rest() + preposition;
    }

    /** "does X work", without the preposition. */
    String inverted(String subject, boolean plural) {
        return auxiliary(plural) + " " + subject + rest();
    }

    /** "owned by" */
    String passive() {
        return participle + middle + " by";
    }

    String be(boolean plural) {
        return isPast ? (plural ? "were" : "was") : plural ? "are" : "is";
    }

    private String auxiliary(boolean plural) {
        return isCopula() ? be(plural) : isPast ? "did" : plural ? "do" : "does";
    }

    private String rest() {
        return isCopula() ? middle : " " + head + middle;
    }
}

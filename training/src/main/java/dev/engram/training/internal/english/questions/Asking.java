package dev.engram.training.internal.english.questions;

import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.training.internal.english.everyday.Everyday;
import java.util.Locale;
import java.util.regex.Pattern;

/** Types a marked question as people do, and marks the words that only ask for a list or a count. */
final class Asking {
    private static final Pattern MANY = Pattern.compile(
            "(?i)(?<![<\\w])how many(?: of the)?|^(?:list|name|give me|show me|show|tell me|count|enumerate)(?: all| every| each)?(?: of)?(?: the)?(?= )");

    private Asking() {}

    static QuestionLesson lesson(Everyday text, String marked, Aim aim, Amount amount) {
        // Whether a number is stated or must be counted, only the text can say.
        boolean counts = aim == Aim.WHAT && marked.toLowerCase(Locale.ROOT).contains("how many");
        String typed =
                amount == Amount.ONE && !counts ? marked : MANY.matcher(marked).replaceFirst("<$0>");
        int first = typed.startsWith("[") ? 1 : 0;
        typed = text.chance(0.12)
                ? typed.toLowerCase(Locale.ROOT)
                : typed.substring(0, first + 1).toUpperCase(Locale.ROOT) + typed.substring(first + 1);
        return new QuestionLesson(
                text.chance(0.15) ? typed.replaceFirst("[?.]$", "") : typed, aim, counts ? Amount.COUNT : amount);
    }
}

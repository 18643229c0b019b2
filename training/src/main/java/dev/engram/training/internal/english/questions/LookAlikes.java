package dev.engram.training.internal.english.questions;

import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.everyday.Matters;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Words questions whose look does not show whether they ask yes or no. */
final class LookAlikes {
    private static final String BLANK = "zzz";
    private static final Pattern INVERTED = Pattern.compile("(?i)(?:is|are|does|do|did|was|has) (?!it |you ).*");

    private final Everyday text;
    private final Matters matters;

    LookAlikes(Everyday text) {
        this.text = text;
        this.matters = new Matters(text);
    }

    /** One that wants words: a choice, a statement with its end missing, mere search words, or a polite question. */
    String what(String plain, String whether) {
        if (text.chance(0.3) && INVERTED.matcher(whether).matches()) {
            return whether.replace("?", "") + " or " + any("@any", "@status", "@person", "@weekday");
        }
        String unfinished = statement(BLANK);
        if (text.chance(0.4) && unfinished.endsWith(" " + BLANK)) {
            return unfinished.replace(BLANK, "");
        }
        if (text.chance(0.4)) {
            return any("@any", "@service", "@person", "@ticket", "@event", "@date")
                    + text.pick(List.of(" ", " ", "'s "))
                    + any("@any").replaceFirst("^the ", "");
        }
        return any(
                        "Do you know ",
                        "Can you tell me ",
                        "Could you find out ",
                        "Does anyone know ",
                        "Tell me ",
                        "Can you check ",
                        "Do we know ",
                        "Remind me ")
                + goingOn(plain);
    }

    /** One that wants yes or no, though it does not start with its verb, or has an "or". */
    String whether(String whether) {
        if (text.chance(0.3) || !INVERTED.matcher(whether).matches()) {
            String statement = statement(any("@any", "@service", "@person"));
            return statement
                    .replaceFirst(" (is|are) ", " $1 still ")
                    .replaceFirst("(?<! is| are) (?=[a-z]{3,}s )", text.chance(0.6) ? " still " : " ");
        }
        return text.chance(0.25)
                ? whether.replace("?", " or not")
                : any(
                                "In " + any("@year"),
                                "At " + any("@company"),
                                any("@when"),
                                "So",
                                "And",
                                "Quick question",
                                "For " + any("@any"))
                        + ", " + goingOn(whether);
    }

    private String statement(String value) {
        Everyday.Scene scene = matters.scene();
        String line = matters.line(
                new Everyday.Scene(scene.topic(), scene.relation(), scene.subject(), value, scene.old()), "state");
        return line == null || line.contains(":") || line.contains("=")
                ? statement(value)
                : line.replaceFirst("\\.$", "");
    }

    private String any(String... choices) {
        return text.expand(text.pick(List.of(choices)));
    }

    private static String goingOn(String question) {
        return question.substring(0, 1).toLowerCase(Locale.ROOT) + question.substring(1);
    }
}

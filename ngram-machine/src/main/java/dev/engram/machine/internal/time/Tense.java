package dev.engram.machine.internal.time;

import java.util.regex.Pattern;

/** Which way a sentence or a question looks, as far as its auxiliary verbs and endings show. */
public enum Tense {
    PAST,
    PRESENT,
    FUTURE;

    private static final Pattern AHEAD =
            Pattern.compile("(?i)\\b(?:will|shall|going to|gonna|plans?|planning|upcoming)\\b|\\w['’]ll\\b");

    /** A participle after "is" is no past: "is booked for Friday". */
    private static final Pattern BACK = Pattern.compile(
            "(?i)\\b(?:was|were|had|did|went|got|came|took|left|made|met|began|became|bought|sold|saw|won|lost|ran|gave|found|flew|wrote"
                    + "|(?<!\\b(?:is|are|am|be) )(?<!['’](?:m|re) )\\p{L}+[^e\\P{L}]ed)\\b");

    private static final Pattern ASKS_NOW = Pattern.compile("(?i)^(?:\\S+ ){0,4}?(?:is|are|am|do|does|can|may)\\b");

    public static Tense of(String text) {
        if (AHEAD.matcher(text).find()) {
            return FUTURE;
        }
        return BACK.matcher(text).find()
                        && !(text.endsWith("?") && ASKS_NOW.matcher(text).find())
                ? PAST
                : PRESENT;
    }
}

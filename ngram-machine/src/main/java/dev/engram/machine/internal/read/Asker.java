package dev.engram.machine.internal.read;

import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.machine.internal.search.PassageSearch;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** In a user's space, a question calls that user "I" or "the user". The networks do better with the speaker's name. */
public final class Asker {
    private static final Pattern THE_USER = Pattern.compile("(?i)(?:\\bthe |^)user\\b");
    private static final Pattern INVERTED = Pattern.compile("(?i)\\b(do|am|have) i\\b");
    private static final Map<String, String> THIRD_PERSON = Map.of("do", "does", "am", "is", "have", "has");

    /** This "I" is anyone. */
    private static final Pattern HOW_TO = Pattern.compile("(?i)^how (?:do|can|should) i\\b");

    private static final int PASSAGES = 5;

    private Asker() {}

    /** The question about whoever, but an assistant, said what matches it best. It stays as it is if that speaks of a user itself. */
    public static String named(PassageIndex index, String question, Order now) {
        if ((!THE_USER.matcher(question).find() && !Voice.isOwn(question))
                || HOW_TO.matcher(question).find()) {
            return question;
        }
        return new PassageSearch(index, THE_USER.matcher(question).replaceAll("I"), now)
                .passages(PASSAGES, false).stream()
                        .filter(passage -> !"assistant".equals(passage.speaker()))
                        .findFirst()
                        .filter(passage -> !THE_USER.matcher(passage.sentence()).find())
                        .map(Passage::speaker)
                        .map(speaker -> about(speaker, question))
                        .orElse(question);
    }

    private static String about(String speaker, String question) {
        String name = Matcher.quoteReplacement(speaker);
        String inverted = INVERTED.matcher(question)
                .replaceAll(verb -> THIRD_PERSON.get(verb.group(1).toLowerCase(Locale.ROOT)) + " " + name);
        return THE_USER.matcher(new Voice(speaker, null).named(inverted)).replaceAll(name);
    }
}

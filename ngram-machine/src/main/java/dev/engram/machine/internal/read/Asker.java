package dev.engram.machine.internal.read;

import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.internal.search.PassageSearch;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** In a user's space, a question calls that user "I" or "the user". The networks do better with the speaker's name. */
public final class Asker {
    private static final Pattern THE_USER = Pattern.compile("(?i)(?:\\bthe |^)user\\b");
    private static final Pattern INVERTED = Pattern.compile("(?i)\\b(do|am|have) i\\b");
    private static final Map<String, String> THIRD_PERSON = Map.of("do", "does", "am", "is", "have", "has");

    /** This "I" is anyone. */
    private static final Pattern HOW_TO = Pattern.compile("(?i)^how (?:do|can|should) i\\b");

    private static final int PASSAGES = 10;

    private Asker() {}

    /** The question about the user. It stays as it is if what matches it best has no speaker, or speaks of a user itself. */
    public static String named(SpaceView space, String user, String question, Order now) {
        if ((!THE_USER.matcher(question).find() && !Voice.isOwn(question))
                || HOW_TO.matcher(question).find()) {
            return question;
        }
        List<Passage> found = new PassageSearch(
                        space.passages(), THE_USER.matcher(question).replaceAll("I"), now)
                .passages(PASSAGES, false);
        if (found.isEmpty()
                || found.get(0).speaker() == null
                || THE_USER.matcher(found.get(0).sentence()).find()) {
            return question;
        }
        // A chat's messages may call the user by a name, and not by the id.
        List<String> speakers = found.stream()
                .flatMap(passage -> Stream.ofNullable(passage.speaker()))
                .filter(speaker -> !speaker.matches("assistant|ai|model"))
                .distinct()
                .toList();
        return about(speakers.size() == 1 && !space.mentions(Symbol.of(user)) ? speakers.get(0) : user, question);
    }

    private static String about(String speaker, String question) {
        String name = Matcher.quoteReplacement(speaker);
        String inverted = INVERTED.matcher(question)
                .replaceAll(verb -> THIRD_PERSON.get(verb.group(1).toLowerCase(Locale.ROOT)) + " " + name);
        return THE_USER.matcher(new Voice(speaker, null).named(inverted)).replaceAll(name);
    }
}

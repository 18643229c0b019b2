package dev.engram.ingest.internal.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the turns of a conversation that is written as "Name: words". A label is a name if it ever says "I". */
public final class Speakers {
    private static final String CLOCK = "[\\[(]?\\d[\\d:.,/ -]{3,22}(?i:[ap]m)?[\\])]?";
    private static final Pattern TURN = Pattern.compile("(?:" + CLOCK + "(?: -)? )?"
            + "(?<name>(?:(?:Dr|Mr|Ms|Mrs|Prof)\\. )?\\p{L}[\\p{L}\\p{M}\\d'’_.-]{0,30}(?: [\\p{Lu}\\d][\\p{L}\\p{M}\\d'’.-]{0,30}){0,2})"
            + "(?: " + CLOCK + ")?: (?<words>.+)");

    private static final Pattern FIRST_PERSON = Pattern.compile("\\b(?:I|[Mm]y|me|(?<![.(])i(?=['’ ]))\\b(?![./-]\\w)");

    /** People start their own lines with these. */
    private static final Pattern NO_NAME = Pattern.compile(
            "(?i)(?:[qa]|re|fwd?|p\\.?s\\.?|nb|fyi|btw|tl;?dr|edit|update|note|todo|tip"
                    + "|hint|warning|caution|error|info|debug|important|reminder|question|answer|problem|issue|solution|fix|cause"
                    + "|reason|result|example|summary|subject|title|description|detail|comment|status|context|background|goal|idea|plan"
                    + "|action|decision|conclusion|disclaimer|source|quote|message|reply|response|feedback|request|correction|also"
                    + "|honestly|today|tomorrow|yesterday|\\w+day|step|day|week|part|chapter|option|pro|con|expected|actual|news)s?");

    private Speakers() {}

    /**
     * The same sentences, with speakers and without their labels. A turn lasts to the next label, blank line or heading.
     *
     * @param hasAuthor whether "I" is known to be someone, so that it takes two names to make a conversation
     */
    public static List<Span> attribute(String text, List<Span> sentences, boolean hasAuthor) {
        List<@Nullable MatchResult> labels = new ArrayList<>(sentences.size());
        sentences.forEach(sentence -> labels.add(label(text, sentence)));
        Set<String> names = names(text, sentences, labels);
        if (names.size() < (hasAuthor ? 2 : 1)) {
            return sentences;
        }
        List<Span> attributed = new ArrayList<>(sentences.size());
        String speaker = null;
        for (int i = 0; i < sentences.size(); i++) {
            Span sentence = sentences.get(i);
            MatchResult label = labels.get(i);
            if (label != null) {
                speaker = names.contains(label.group(1)) ? label.group(1) : null;
                sentence = speaker == null ? sentence : withoutLabel(text, sentence, label);
            } else if (endsTurn(text, sentences, i)) {
                speaker = null;
            }
            attributed.add(
                    speaker == null
                            ? sentence
                            : sentence.attributed(sentence.attribution().by(speaker)));
        }
        return attributed;
    }

    /** Those who say "I", and if there are any, the others whose labels have capitals and who speak in sentences. */
    private static Set<String> names(String text, List<Span> sentences, List<@Nullable MatchResult> labels) {
        Set<String> sure = new HashSet<>();
        Set<String> others = new HashSet<>();
        String name = null;
        for (int i = 0; i < sentences.size(); i++) {
            MatchResult label = labels.get(i);
            if (label != null) {
                name = isName(label.group(1)) ? label.group(1) : null;
            } else if (name != null && endsTurn(text, sentences, i)) {
                name = null;
            }
            String words = sentences.get(i).wording();
            if (name != null && FIRST_PERSON.matcher(words).find()) {
                sure.add(name);
            } else if (name != null
                    && label != null
                    && Character.isUpperCase(name.charAt(0))
                    && Characters.isStop(words.charAt(words.length() - 1))) {
                others.add(name);
            }
        }
        sure.addAll(sure.isEmpty() ? Set.of() : others);
        return sure;
    }

    public static boolean isName(String label) {
        return Stream.of(label.split(" ", -1))
                        .noneMatch(word ->
                                word.length() > 1 && NO_NAME.matcher(word).matches())
                && !NO_NAME.matcher(label).matches();
    }

    private static @Nullable MatchResult label(String text, Span sentence) {
        if (!sentence.wording().contains(": ") || sentence.attribution().speaker() != null) {
            return null;
        }
        int before = sentence.start();
        while (before > 0 && " \t-*>".indexOf(text.charAt(before - 1)) >= 0) {
            before--;
        }
        Matcher turn = TURN.matcher(sentence.wording());
        return (before == 0 || "\r\n".indexOf(text.charAt(before - 1)) >= 0) && turn.matches()
                ? turn.toMatchResult()
                : null;
    }

    private static boolean endsTurn(String text, List<Span> sentences, int index) {
        return index == 0
                || sentences.get(index).wording().isEmpty()
                || text.substring(
                                        sentences.get(index - 1).end(),
                                        sentences.get(index).start())
                                .chars()
                                .filter(unit -> unit == '\n')
                                .count()
                        > 1;
    }

    /** The text may have markup around the label, but has its colons. */
    private static Span withoutLabel(String text, Span sentence, MatchResult label) {
        int start = sentence.start();
        for (long colons = sentence.wording()
                        .chars()
                        .limit(label.start(2))
                        .filter(unit -> unit == ':')
                        .count();
                colons > 0 && start < sentence.end() - 1;
                start++) {
            colons -= text.charAt(start) == ':' ? 1 : 0;
        }
        while (start < sentence.end() - 1 && (Characters.isSpace(text.charAt(start)) || text.charAt(start) == '*')) {
            start++;
        }
        return (Character.isLowSurrogate(text.charAt(start)) ? sentence : sentence.from(start)).worded(label.group(2));
    }
}

package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.layers.Sense;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a relation's name as words: {@code reports_to}, {@code reportsTo} and {@code org:reportsTo} are "reports to". */
final class RelationWords {
    private static final Pattern PREFIX = Pattern.compile("^.*[:/#](?=.)");
    private static final Pattern BREAK = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final int MOST = 12;

    private static final Memo<String, float[]> MEANINGS = new Memo<>(10_000);

    private RelationWords() {}

    static List<String> of(Symbol relation) {
        return BREAK.splitAsStream(PREFIX.matcher(relation.text()).replaceFirst(""))
                .filter(word -> !word.isEmpty())
                .limit(MOST)
                .map(word -> Symbol.of(word).key())
                .toList();
    }

    /** A vector of length 1, which the caller must not change. */
    static float[] meaning(Symbol relation) {
        return MEANINGS.get(relation.text(), unread -> Sense.of(of(relation)).whole());
    }

    /** Without function words, unless there are no others. */
    static List<String> telling(List<String> words) {
        List<String> telling =
                words.stream().filter(word -> !Terms.isFunctionWord(word)).toList();
        return telling.isEmpty() ? words : telling;
    }
}

package dev.engram.machine.internal.read;

import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.passages.PassageSource;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a sentence that answers a question is about, so far as that sets it apart in its space. Among ten sentences, "The new chief executive is Ana" can only be of
 * the one company. Among a million it is of any, and changes nothing unless it names this one.
 */
final class Topic {
    /** A word that so many passages have at most sets a sentence apart by itself. */
    private static final long RARE = 20;

    /** So does a name that is at most so many times as common as the rarest, and likewise any word where there are no names. */
    private static final long COMMONER = 8;

    private static final double LEAST_WEIGHT = 0.1;

    private final Sources sources;
    private final PassageSource source;
    private final String answer;
    private final boolean isOfSelf;
    private final List<String> asked;
    private final List<String> marks;

    Topic(Sources sources, Line line, String answer) {
        Question question = sources.question();
        this.sources = sources;
        this.source = line.excerpt().source();
        this.answer = answer;
        this.isOfSelf = line.isOfUnnamedSelf();
        this.asked = question.terms().stream().filter(line.terms()::contains).toList();
        List<String> names = asked.stream().filter(question::isName).toList();
        List<String> telling = names.isEmpty() ? asked : names;
        long most = COMMONER * telling.stream().mapToLong(this::having).min().orElse(0);
        this.marks = asked.stream()
                .filter(term -> having(term) <= RARE || (telling.contains(term) && having(term) <= most))
                .toList();
    }

    /** Whether another sentence may be about it too: by its words, by the answer, or by where it was said. */
    boolean mayInclude(Line other) {
        List<String> shared = shared(other);
        return shared.stream().anyMatch(marks::contains)
                || (shared.size() > 1 && shared.stream().anyMatch(sources.question()::isName))
                || isNear(other)
                || marks.isEmpty()
                || (hasAnswer(other) && (!shared.isEmpty() || sources.having(answer) <= RARE));
    }

    /** What is left of the odds that another sentence changes it. The more is said of a thing, the less it means that a sentence names it and no more. */
    double weight(Line other) {
        List<String> shared = shared(other);
        if (isNear(other) || hasAnswer(other) || !shared.stream().allMatch(sources.question()::isName)) {
            return 1;
        }
        long mentions = shared.stream().mapToLong(this::having).min().orElse(1);
        return Math.max(LEAST_WEIGHT, Math.min(1, (double) RARE / Math.max(1, mentions)));
    }

    private List<String> shared(Line other) {
        return asked.stream()
                .filter(term -> other.terms().contains(term) && !isOfAnotherName(term, other))
                .toList();
    }

    /** Whether a common word of a name goes with another word there: "Rafael Pinto" is not the "Ford Pinto". */
    private boolean isOfAnotherName(String term, Line other) {
        Question question = sources.question();
        if (!question.isName(term) || having(term) <= RARE) {
            return false;
        }
        String word = Pattern.quote(question.spelling(term));
        return Stream.of("\\b(\\p{Lu}\\w+) " + word + "\\b", "\\b" + word + " (\\p{Lu}\\w+)")
                .map(side -> Pattern.compile(side, Pattern.UNICODE_CHARACTER_CLASS))
                .anyMatch(side -> {
                    List<String> own = beside(side, question.text());
                    List<String> theirs = beside(side, other.text());
                    return !own.isEmpty() && !theirs.isEmpty() && Collections.disjoint(own, theirs);
                });
    }

    private static List<String> beside(Pattern side, String text) {
        return side.matcher(text)
                .results()
                .map(found -> found.group(1).toLowerCase(Locale.ROOT))
                .filter(word -> !Terms.isFunctionWord(word))
                .toList();
    }

    private boolean isNear(Line other) {
        PassageSource theirs = other.excerpt().source();
        return source.document().equals(theirs.document())
                || (source.thread() != null && source.thread().equals(theirs.thread()))
                || (source.speaker() != null && source.speaker().equals(theirs.speaker()))
                || (isOfSelf && other.isOfUnnamedSelf());
    }

    private boolean hasAnswer(Line other) {
        Set<String> value = Claim.telling(answer);
        return !value.isEmpty() && other.terms().containsAll(value);
    }

    private long having(String term) {
        return sources.having(sources.question().spelling(term));
    }
}

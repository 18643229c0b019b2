package dev.engram.machine.internal.read;

import dev.engram.index.internal.passages.PassageSource;
import java.util.List;
import java.util.Set;

/**
 * What a sentence that answers a question is about, so far as that sets it apart in its space. Among ten sentences, "The new chief executive is Ana" can only be of
 * the one company. Among a million it is of any, and changes nothing unless it names this one.
 */
final class Topic {
    /** A word that so many passages have at most sets a sentence apart by itself. */
    private static final long RARE = 20;

    /** So does a name that is at most so many times as common as the rarest, and likewise any word where there are no names. */
    private static final long COMMONER = 8;

    private final Sources sources;
    private final PassageSource source;
    private final String answer;
    private final List<String> asked;
    private final List<String> marks;

    Topic(Sources sources, Line line, String answer) {
        Question question = sources.question();
        this.sources = sources;
        this.source = line.excerpt().source();
        this.answer = answer;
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
        PassageSource theirs = other.excerpt().source();
        Set<String> value = Claim.telling(answer);
        List<String> shared = asked.stream().filter(other.terms()::contains).toList();
        return shared.stream().anyMatch(marks::contains)
                || (shared.size() > 1 && shared.stream().anyMatch(sources.question()::isName))
                || source.document().equals(theirs.document())
                || (source.thread() != null && source.thread().equals(theirs.thread()))
                || (source.speaker() != null && source.speaker().equals(theirs.speaker()))
                || marks.isEmpty()
                || (!value.isEmpty()
                        && other.terms().containsAll(value)
                        && (!shared.isEmpty() || sources.having(answer) <= RARE));
    }

    private long having(String term) {
        return sources.having(sources.question().spelling(term));
    }
}

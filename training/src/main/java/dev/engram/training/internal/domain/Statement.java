package dev.engram.training.internal.domain;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.encode.domain.DomainSchema;
import dev.engram.machine.internal.encode.domain.Subject;
import dev.engram.machine.internal.model.Span;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subject and an object that some pair relates, and the lines that may state it. At least one of them does.
 *
 * @param lines never empty, oldest first
 * @param strength from 0 to 1: how plainly the subject is those lines' subject
 */
record Statement(Symbol subject, Symbol object, List<Integer> lines, double strength) {
    /** Of more lines, the latest are kept. */
    private static final int MAX_LINES = 6;

    private static final double LABEL = 1;
    private static final double SPELT_BEFORE = 0.5;
    private static final double SPELT_AFTER = 0.4;
    private static final double PRONOUN = 0.2;

    /** Returns null if no line may state it. A pronoun is supposed only where nothing plainer is found. */
    static @Nullable Statement find(SentenceIndex index, Symbol subject, Symbol object) {
        if (subject.equals(object)) {
            return null;
        }
        int[] joining = index.joining(subject, object).toArray();
        double strongest = Arrays.stream(joining)
                .mapToDouble(line -> strength(index, line, subject, object))
                .max()
                .orElse(0);
        if (strongest == 0) {
            return null;
        }
        double weakest = Math.min(strongest == LABEL ? LABEL : SPELT_AFTER, strongest);
        List<Integer> lines = Arrays.stream(joining)
                .filter(line -> strength(index, line, subject, object) >= weakest)
                .boxed()
                .toList();
        return new Statement(
                subject,
                object,
                List.copyOf(lines.subList(Math.max(0, lines.size() - MAX_LINES), lines.size())),
                strongest);
    }

    /** The spans of a line that may be the object: those that are no part of the subject. */
    static List<Span> objects(SentenceIndex index, int line, Symbol subject, Symbol object) {
        List<Span> subjects = index.spans(line, subject);
        return index.spans(line, object).stream()
                .filter(span -> span.length() <= DomainSchema.MAX_SPAN)
                .filter(span -> index.line(line).label(subject) != null
                        || subjects.stream().noneMatch(span::overlaps))
                .toList();
    }

    private static double strength(SentenceIndex index, int line, Symbol name, Symbol object) {
        Subject subject = index.subject(line, name, true);
        List<Span> objects = objects(index, line, name, object);
        if (subject == null || objects.isEmpty()) {
            return 0;
        }
        if (subject.isLabel()) {
            return LABEL;
        }
        if (index.length(name) > DomainSchema.MAX_SPAN) {
            return 0;
        }
        if (subject.spans().isEmpty()) {
            return PRONOUN;
        }
        return subject.spans().get(0).first() < objects.get(0).first() ? SPELT_BEFORE : SPELT_AFTER;
    }
}

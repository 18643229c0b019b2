package dev.engram.machine.internal.plan.names;

import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.questions.Mentions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A question as the network for names sees it.
 *
 * @param known the spans that are symbols
 * @param spans those that it judges
 */
public record NameInput(Mentions question, Set<Span> known, List<Span> spans) {
    /** A name that is no symbol has at most so many tokens. */
    private static final int LONGEST_UNKNOWN = 6;

    public static NameInput of(Mentions question, Set<Span> known) {
        Set<Span> spans = new LinkedHashSet<>(question.symbols().keySet());
        spans.addAll(question.quantities());
        question.spans(LONGEST_UNKNOWN).stream()
                .filter(span -> question.isWord(span.first()) && question.isWord(span.last()))
                .forEach(spans::add);
        return new NameInput(question, known, List.copyOf(spans));
    }

    /** All that the network's judgement depends on. */
    record Outline(List<String> tokens, List<Span> known, List<Span> quantities) {}

    Outline outline(Predicate<String> isToldApart) {
        List<String> tokens = new ArrayList<>();
        for (int i = 0; i < question.tokens().size(); i++) {
            String key = question.tokens().get(i).symbol().key();
            tokens.add((isCapitalised(i) ? "A" : "a")
                    + (hasDigit(i) ? '1' : question.isWord(i) ? 'w' : '.')
                    + (isToldApart.test(key) ? key : ""));
        }
        return new Outline(tokens, List.copyOf(known), question.quantities());
    }

    /** A question's first word says nothing by its capital. */
    boolean isCapitalised(int token) {
        return token > 0
                && Character.isUpperCase(
                        question.tokens().get(token).symbol().text().codePointAt(0));
    }

    boolean hasDigit(int token) {
        return question.tokens().get(token).symbol().text().chars().anyMatch(Character::isDigit);
    }
}

package dev.engram.training.internal.domain;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.encode.domain.DomainSchema;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.plan.domain.Query;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds, for each pair, its name and the sentences that may state its answers, or else why it is of no use. */
final class Grounding {
    /** Of a longer list, the first answers are looked for. */
    private static final int MAX_ANSWERS = 50;

    private final SentenceIndex index;
    private final NameGuess guess;
    private final List<Readings> usable = new ArrayList<>();
    private final Map<Flaw, List<String>> flawed = new EnumMap<>(Flaw.class);

    /** The two ways to read a pair: its name is the facts' subject, or their object. */
    record Readings(DomainLesson forward, DomainLesson backward) {
        double support() {
            return forward.support() + backward.support();
        }
    }

    private enum Flaw {
        LONG_QUESTION("the question has over " + Query.MAX_TOKENS + " words and marks"),
        LONG_ANSWERS("every answer has over " + DomainSchema.MAX_SPAN + " words and marks"),
        ANSWERS_ABSENT("no answer occurs in the documents as it is written"),
        NAME_ABSENT("the question names nothing that occurs in the documents"),
        APART("no sentence joins the question's name to an answer");

        private final String reason;

        Flaw(String reason) {
            this.reason = reason;
        }
    }

    Grounding(SentenceIndex index, List<Example> pairs) {
        this.index = index;
        List<Query> queries =
                pairs.stream().map(pair -> Query.parse(pair.question())).toList();
        Set<Symbol> answers = pairs.stream()
                .flatMap(pair -> pair.answers().stream())
                .map(Symbol::of)
                .collect(Collectors.toSet());
        this.guess = new NameGuess(queries, symbol -> answers.contains(symbol) || index.isLabel(symbol));
        for (int i = 0; i < pairs.size(); i++) {
            ground(pairs.get(i), queries.get(i));
        }
    }

    SentenceIndex index() {
        return index;
    }

    List<Readings> usable() {
        return usable;
    }

    /** A line for each reason that pairs were of no use, with their number and the first of them. */
    List<String> reasons() {
        return flawed.entrySet().stream()
                .map(entry -> entry.getValue().size() + " not used: " + entry.getKey().reason + ", as in \""
                        + shortened(entry.getValue().get(0)) + "\"")
                .toList();
    }

    private void ground(Example pair, Query query) {
        List<Symbol> answers =
                pair.answers().stream().map(Symbol::of).distinct().toList();
        // It teaches when to give no answer, which is learned last.
        if (answers.isEmpty()) {
            return;
        }
        if (query.tokens().size() > Query.MAX_TOKENS) {
            reject(pair, Flaw.LONG_QUESTION);
            return;
        }
        List<Span> names = query.marked() == null ? guess.candidates(query) : List.of(query.marked());
        for (Span name : names) {
            Readings readings = new Readings(
                    read(query, name, answers, Direction.FORWARD), read(query, name, answers, Direction.BACKWARD));
            if (readings.support() > 0) {
                usable.add(readings);
                return;
            }
        }
        reject(pair, diagnose(query, names, answers));
    }

    private DomainLesson read(Query query, Span nameSpan, List<Symbol> answers, Direction direction) {
        Symbol name = query.tokens().symbol(nameSpan);
        List<Statement> statements = answers.stream()
                .limit(MAX_ANSWERS)
                .map(answer -> direction == Direction.FORWARD
                        ? Statement.find(index, name, answer)
                        : Statement.find(index, answer, name))
                .filter(Objects::nonNull)
                .toList();
        return new DomainLesson(query, nameSpan, answers, direction, statements);
    }

    private Flaw diagnose(Query query, List<Span> names, List<Symbol> answers) {
        if (answers.stream().allMatch(answer -> index.length(answer) > DomainSchema.MAX_SPAN)) {
            return Flaw.LONG_ANSWERS;
        }
        if (answers.stream().noneMatch(index::has)) {
            return Flaw.ANSWERS_ABSENT;
        }
        return names.stream().map(query.tokens()::symbol).anyMatch(index::has) ? Flaw.APART : Flaw.NAME_ABSENT;
    }

    private void reject(Example pair, Flaw flaw) {
        flawed.computeIfAbsent(flaw, unused -> new ArrayList<>()).add(pair.question());
    }

    private static String shortened(String question) {
        String line = question.replaceAll("\\s+", " ");
        return line.codePointCount(0, line.length()) <= 80
                ? line
                : line.substring(0, line.offsetByCodePoints(0, 77)) + "...";
    }
}

package dev.engram.training.internal.triples;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.names.Linker;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What some pairs can teach: their wordings, each with the programs that exploration finds for it. */
final class WordingGroups {
    /** A symbol that stands in a larger share of the questions is more likely a word of their wordings than a name. */
    private static final double COMMON = 0.02;

    private final Scope scope;
    private final Repertoire repertoire;
    private final Map<Wording, Phrasing> phrasings = new HashMap<>();
    private final List<Candidate> candidates = new ArrayList<>();
    private final List<WordingGroup> groups;
    private int nameless;
    private int answerless;

    /** A pair, while it is not known which spans of its question are names. */
    private static final class Candidate {
        final Example pair;
        final Mentions mentions;
        List<List<Span>> readings = List.of();

        @Nullable
        Exercise best;

        /** Whether other pairs of its wording stand for it. */
        boolean covered;

        Candidate(Example pair, Mentions mentions) {
            this.pair = pair;
            this.mentions = mentions;
        }

        double reward() {
            return covered ? 1 : best == null ? 0 : best.reward();
        }
    }

    WordingGroups(List<Example> pairs, Scope scope, Repertoire repertoire) {
        this.scope = scope;
        this.repertoire = repertoire;
        for (Example pair : pairs) {
            if (pair.answers().isEmpty()) {
                answerless++;
            } else {
                candidates.add(
                        new Candidate(pair, new Mentions(pair.question(), scope.facts(), UnaryOperator.identity())));
            }
        }
        Map<Symbol, Long> counts = candidates.stream()
                .flatMap(candidate -> matches(candidate.mentions).stream().map(candidate.mentions::written))
                .collect(Collectors.groupingBy(symbol -> symbol, Collectors.counting()));
        for (Candidate candidate : candidates) {
            candidate.readings = readings(candidate.mentions, counts);
            nameless += candidate.readings.isEmpty() ? 1 : 0;
        }
        int rounds = candidates.stream()
                .mapToInt(candidate -> candidate.readings.size())
                .max()
                .orElse(0);
        IntStream.range(0, rounds).forEach(this::explore);
        this.groups =
                byWording(candidates.stream().flatMap(candidate -> Stream.ofNullable(candidate.best)))
                        .entrySet()
                        .stream()
                        .map(entry -> new WordingGroup(entry.getKey(), entry.getValue()))
                        .toList();
    }

    List<WordingGroup> groups() {
        return groups;
    }

    /** The words that the wordings have, in order. */
    List<String> words() {
        return groups.stream()
                .flatMap(group -> group.question().wording().literals().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** How many pairs were learned from, or have the wording of enough that were. */
    int usable() {
        return (int)
                candidates.stream().filter(candidate -> candidate.reward() > 0).count();
    }

    /** A line for each reason that pairs were left out. */
    List<String> reasons() {
        List<String> unreached = candidates.stream()
                .filter(candidate -> candidate.reward() == 0 && !candidate.readings.isEmpty())
                .map(candidate -> candidate.pair.question())
                .toList();
        List<String> lines = new ArrayList<>();
        if (answerless > 0) {
            lines.add("Left out, since they have no answer: " + answerless);
        }
        if (nameless > 0) {
            lines.add("Left out, since the triples lack their names: " + nameless);
        }
        if (!unreached.isEmpty()) {
            lines.add("Left out, since no program of up to " + Repertoire.MOST_STEPS + " steps gives their answers: "
                    + unreached.size() + ", such as \"" + unreached.get(0) + "\"");
        }
        return lines;
    }

    /** Tries one more reading of each pair that no program has answered exactly. */
    private void explore(int round) {
        Map<Exercise, Candidate> owners = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            if (round < candidate.readings.size() && candidate.reward() < 1) {
                List<Span> names = candidate.readings.get(round);
                Phrasing question = phrasings.computeIfAbsent(candidate.mentions.wording(names), Phrasing::new);
                owners.put(new Exercise(candidate.pair, candidate.mentions, names, question), candidate);
            }
        }
        byWording(owners.keySet().stream()).entrySet().parallelStream().forEach(entry -> {
            List<Exercise> all = entry.getValue();
            List<Exercise> needed = FoundPrograms.explore(all, scope, repertoire);
            // If few were answered, they were so by chance.
            if (2 * needed.stream().filter(exercise -> exercise.reward() > 0).count() >= needed.size()) {
                for (Exercise exercise : all) {
                    Candidate candidate = Objects.requireNonNull(owners.get(exercise));
                    candidate.best = exercise.reward() > candidate.reward() ? exercise : candidate.best;
                    candidate.covered = !needed.contains(exercise);
                }
            }
        });
    }

    /** The ways to take a question's names that are worth exploring, the likeliest first. */
    private List<List<Span>> readings(Mentions question, Map<Symbol, Long> counts) {
        ToLongFunction<Span> count = span -> counts.getOrDefault(question.written(span), 0L);
        List<Span> matches = matches(question);
        if (!matches.containsAll(question.marked())) {
            return List.of();
        }
        List<Span> rarestFirst = matches.stream()
                .filter(span -> !question.marked().contains(span))
                .sorted(Comparator.comparingLong(count).thenComparingInt(span -> -span.length()))
                .limit(Math.max(0, Linker.MOST_NAMES - question.marked().size()))
                .toList();
        List<List<Span>> unmarked = new ArrayList<>();
        if (question.marked().isEmpty()) {
            unmarked.add(rarestFirst.stream()
                    .filter(span -> count.applyAsLong(span) <= Math.max(3, COMMON * candidates.size()))
                    .toList());
            unmarked.add(rarestFirst.subList(0, Math.min(2, rarestFirst.size())));
            rarestFirst.forEach(span -> unmarked.add(List.of(span)));
        } else {
            unmarked.add(List.of());
            unmarked.add(
                    rarestFirst.stream().filter(question.quantities()::contains).toList());
        }
        return unmarked.stream()
                .map(spans -> Mentions.longest(Stream.concat(question.marked().stream(), spans.stream())
                        .toList()))
                .filter(spans -> !spans.isEmpty() && spans.size() <= Linker.MOST_NAMES)
                .distinct()
                .toList();
    }

    /** The longest spans that are symbols, numbers or dates. None crosses a bracket. */
    private static List<Span> matches(Mentions question) {
        return Mentions.longest(Stream.concat(question.symbols().keySet().stream(), question.quantities().stream())
                .filter(span -> question.marked().contains(span)
                        || question.marked().stream().noneMatch(span::overlaps))
                .toList());
    }

    private static Map<Phrasing, List<Exercise>> byWording(Stream<Exercise> exercises) {
        return exercises.collect(Collectors.groupingBy(Exercise::question, LinkedHashMap::new, Collectors.toList()));
    }
}

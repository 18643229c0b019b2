package dev.engram.training.internal.stories.induction;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Improves a trial by changing what wordings state. The wordings that share a word change together first, so that a rare
 * one goes the way of its like where the answers say nothing about it.
 */
final class HillClimb {
    private static final int MOST_SWEEPS = 5;
    private static final double MIN_GAIN = 1e-9;

    /** The share of the stories that must have some wordings, for their facts to be found needless. */
    private static final double COMMON = 0.2;

    private final ParsedStories parsed;
    private final List<Change> changes = new ArrayList<>();
    private final Map<OpenRelation, Map<Integer, List<List<Template>>>> options = new LinkedHashMap<>();
    private int trials;

    private record Change(OpenRelation openRelation, BitSet wordings) {}

    HillClimb(ParsedStories parsed, Sketch sketch) {
        this.parsed = parsed;
        for (OpenRelation openRelation : sketch.openRelations()) {
            Map<Integer, List<List<Template>>> own = new TreeMap<>();
            openRelation.open().stream()
                    .forEach(wording -> own.put(
                            wording, openRelation.signature().options(parsed, wording, openRelation.relation())));
            own.values().removeIf(choices -> choices.size() == 1);
            options.put(openRelation, own);
            groups(own.keySet()).forEach(group -> changes.add(new Change(openRelation, group)));
        }
        changes.sort(Comparator.comparingInt(change -> -change.wordings.cardinality()));
    }

    /** How many wordings it can change. */
    int freedom() {
        return options.values().stream().mapToInt(Map::size).sum();
    }

    /** How many changes it has tried. */
    int trials() {
        return trials;
    }

    /** The changes that would gain most alone go first, or a small gain could bar the way to a great one. */
    Hypothesis from(Hypothesis start) {
        if (start.reward() == 1 && !start.sketch.isStaged()) {
            return start;
        }
        Map<Change, Double> scores = new HashMap<>();
        changes.forEach(change -> scores.put(change, improve(start, change).score));
        List<Change> ordered = changes.stream()
                .sorted(Comparator.comparingDouble(change -> -scores.getOrDefault(change, 0.0)))
                .toList();
        Hypothesis best = start;
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            double before = best.score;
            for (int i = 0; i < ordered.size() && (best.reward() < 1 || start.sketch.isStaged()); i++) {
                best = improve(best, ordered.get(i));
            }
            if (best.score < before + MIN_GAIN) {
                break;
            }
        }
        return best;
    }

    /** Takes out the facts that many stories have and no answer needs. A rare one may just not have been asked about. */
    Hypothesis pruned(Hypothesis start) {
        Hypothesis best = start;
        for (Change change : changes) {
            long stories = start.problems.stream()
                    .filter(problem -> problem.wordings().intersects(change.wordings))
                    .count();
            if (stories >= COMMON * start.problems.size()) {
                best = keeping(best, change, stated -> List.of());
                best = keeping(best, change, stated -> stated.subList(0, Math.min(1, stated.size())));
                best = keeping(best, change, stated -> stated.subList(Math.max(0, stated.size() - 1), stated.size()));
            }
        }
        return best;
    }

    /** With only some of each wording's facts, if that costs nothing. */
    private static Hypothesis keeping(Hypothesis hypothesis, Change change, UnaryOperator<List<Template>> kept) {
        Glossary fewer = hypothesis.glossary.with(
                change.openRelation,
                change.wordings,
                wording -> kept.apply(hypothesis.glossary.templates(wording, change.openRelation)));
        Hypothesis tried = fewer.equals(hypothesis.glossary) ? hypothesis : hypothesis.with(fewer, change.wordings);
        return tried.score > hypothesis.score - MIN_GAIN ? tried : hypothesis;
    }

    /** With beginnings and endings exchanged. What someone has put down says much about what they hold, so a climb can settle on that. */
    Hypothesis mirrored(Hypothesis hypothesis) {
        Glossary glossary = hypothesis.glossary;
        for (OpenRelation openRelation : hypothesis.sketch.openRelations()) {
            glossary = glossary.with(
                    openRelation,
                    openRelation.open(),
                    wording -> hypothesis.glossary.templates(wording, openRelation).stream()
                            .map(template -> template.ending(!template.ends()))
                            .sorted(Comparator.comparing(template -> !template.ends()))
                            .toList());
        }
        return new Hypothesis(hypothesis.sketch, glossary, hypothesis.problems);
    }

    /** The same trial, with random beginnings for each wording. */
    Hypothesis shaken(Hypothesis hypothesis, Random random) {
        Glossary glossary = hypothesis.glossary;
        for (Change change : changes) {
            if (change.wordings.cardinality() == 1) {
                List<List<Template>> choices =
                        options(glossary, change.openRelation, change.wordings.nextSetBit(0)).stream()
                                .filter(option -> option.stream().noneMatch(Template::ends))
                                .toList();
                List<Template> chosen = choices.get(random.nextInt(choices.size()));
                glossary = glossary.with(change.openRelation, change.wordings, wording -> chosen);
            }
        }
        return new Hypothesis(hypothesis.sketch, glossary, hypothesis.problems);
    }

    private Hypothesis improve(Hypothesis start, Change change) {
        Map<List<Template>, BitSet> takers = new LinkedHashMap<>();
        change.wordings.stream().forEach(wording -> {
            List<Template> now = start.glossary.templates(wording, change.openRelation);
            options(start.glossary, change.openRelation, wording).stream()
                    .filter(option -> !option.equals(now))
                    .forEach(option ->
                            takers.computeIfAbsent(option, key -> new BitSet()).set(wording));
        });
        trials += takers.size();
        Hypothesis best = start;
        for (Map.Entry<List<Template>, BitSet> option : takers.entrySet()) {
            Hypothesis tried = start.with(
                    start.glossary.with(change.openRelation, option.getValue(), wording -> option.getKey()),
                    option.getValue());
            best = tried.score > best.score + MIN_GAIN ? tried : best;
        }
        return best;
    }

    /** In a row of stages, a wording may join one that is in use, or go between two. */
    private List<List<Template>> options(Glossary glossary, OpenRelation openRelation, int wording) {
        if (!openRelation.staged()) {
            return requireNonNull(requireNonNull(options.get(openRelation)).get(wording));
        }
        Set<Integer> stages = new LinkedHashSet<>(glossary.used(openRelation));
        int previous = openRelation.relation();
        for (int stage : glossary.used(openRelation)) {
            stages.add((previous + stage) / 2);
            previous = stage;
        }
        stages.add((previous + openRelation.relation() + OpenRelation.STAGES) / 2);
        return stages.stream()
                .map(stage -> openRelation.signature().guess(parsed, wording, stage))
                .toList();
    }

    /** Those that have each word, and each alone. */
    private Set<BitSet> groups(Set<Integer> wordings) {
        Map<String, BitSet> groups = new TreeMap<>();
        for (int wording : wordings) {
            Wording written = parsed.wordings.get(wording);
            Stream.concat(written.literals().stream(), Stream.of(written.pattern()))
                    .forEach(word ->
                            groups.computeIfAbsent(word, key -> new BitSet()).set(wording));
        }
        return new LinkedHashSet<>(groups.values());
    }
}

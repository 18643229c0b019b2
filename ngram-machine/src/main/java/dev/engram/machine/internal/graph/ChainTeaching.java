package dev.engram.machine.internal.graph;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.decomposer.Chains;
import dev.engram.machine.internal.decomposer.Splitting;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.nn.Noise;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Teaches the decomposer each wording's chain: the gold one, or else the one that most of its exercises trust. */
final class ChainTeaching {
    private static final double NONSENSE = 0.08;

    private final Chains chains;
    private final List<Splitting.Lesson> lessons = new ArrayList<>();

    ChainTeaching(List<Study> studies, List<String> relations) {
        Chains numbering = new Chains(relations, List.of());
        Set<Symbol> known = relations.stream().map(Symbol::of).collect(Collectors.toSet());
        Map<List<Integer>, Integer> omissions = new LinkedHashMap<>();
        for (Study study : studies) {
            List<Chain> trusted = study.exercises().stream()
                    .map(exercise -> Chain.of(exercise.buffer().get(0).tokens()).orElse(new Chain(List.of(), false)))
                    .toList();
            List<List<Link>> gold = study.exercises().stream()
                    .map(exercise -> Chain.of(exercise.pair()).links())
                    .filter(links -> !links.isEmpty()
                            && links.size() <= Chains.PARTS
                            && links.stream().map(Link::relation).allMatch(known::contains))
                    .toList();
            List<Link> links = commonest(
                    gold.isEmpty() ? trusted.stream().map(Chain::links).toList() : gold);
            if (suits(study)) {
                lessons.add(new Splitting.Lesson(study.question().wording().words(), numbering.classes(links)));
            }
            for (int i = 0; i < trusted.size(); i++) {
                Exercise exercise = study.exercises().get(i);
                // The omission shows only where the chain comes back to the name, so one pair that needs it is enough.
                int vote = exercise.answers().containsAll(exercise.names())
                        ? -1
                        : trusted.get(i).omitsName() ? 1 : 0;
                omissions.merge(numbering.classes(trusted.get(i).links()), vote, Integer::sum);
            }
        }
        omissions.values().removeIf(votes -> votes <= 0);
        this.chains = new Chains(relations, List.copyOf(omissions.keySet()));
    }

    /** Whether a wording has one name, as a chain does. */
    static boolean suits(Study study) {
        return study.question().wording().blanks() == 1;
    }

    /** Questions that no chain answers, and nonsense, teach it to name no relation. There must be a lesson, or nonsense. */
    void teach(List<String> words, List<Wording> nonsense, int steps, Random random, ModelFile file) {
        List<Integer> none = chains.classes(List.of());
        Supplier<Splitting.Lesson> any =
                () -> !nonsense.isEmpty() && (lessons.isEmpty() || random.nextDouble() < NONSENSE)
                        ? new Splitting.Lesson(
                                nonsense.get(random.nextInt(nonsense.size())).words(), none)
                        : lessons.get(random.nextInt(lessons.size()));
        Noise noise = Splitting.noise(random);
        file.put(GraphSkill.CHAINS, chains)
                .putPart(GraphSkill.DECOMPOSER, Splitting.teach(any, words, chains.classes(), steps, noise, random));
    }

    /** The first of those that are as common. */
    private static <T> T commonest(List<T> items) {
        return Collections.max(items, Comparator.comparingInt(item -> Collections.frequency(items, item)));
    }
}

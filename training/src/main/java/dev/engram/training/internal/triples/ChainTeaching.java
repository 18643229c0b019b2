package dev.engram.training.internal.triples;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.decomposer.ChainClasses;
import dev.engram.machine.internal.skills.TripleSkill;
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

    private final ChainClasses chains;
    private final List<SplitTeaching.Lesson> lessons = new ArrayList<>();

    ChainTeaching(List<WordingGroup> groups, List<String> relations) {
        ChainClasses numbering = new ChainClasses(relations, List.of());
        Set<Symbol> known = relations.stream().map(Symbol::of).collect(Collectors.toSet());
        Map<List<Integer>, Integer> omissions = new LinkedHashMap<>();
        for (WordingGroup group : groups) {
            List<Chain> trusted = group.exercises().stream()
                    .map(exercise -> Chain.of(exercise.buffer().get(0).tokens()).orElse(new Chain(List.of(), false)))
                    .toList();
            List<List<Link>> gold = group.exercises().stream()
                    .map(exercise -> Chain.of(exercise.pair()).links())
                    .filter(links -> !links.isEmpty()
                            && links.size() <= ChainClasses.PARTS
                            && links.stream().map(Link::relation).allMatch(known::contains))
                    .toList();
            List<Link> links = commonest(
                    gold.isEmpty() ? trusted.stream().map(Chain::links).toList() : gold);
            if (suits(group)) {
                lessons.add(new SplitTeaching.Lesson(group.question().wording().words(), numbering.classes(links)));
            }
            for (int i = 0; i < trusted.size(); i++) {
                Exercise exercise = group.exercises().get(i);
                // The omission shows only where the chain comes back to the name, so one pair that needs it is enough.
                int vote = exercise.answers().containsAll(exercise.names())
                        ? -1
                        : trusted.get(i).omitsName() ? 1 : 0;
                omissions.merge(numbering.classes(trusted.get(i).links()), vote, Integer::sum);
            }
        }
        omissions.values().removeIf(votes -> votes <= 0);
        this.chains = new ChainClasses(relations, List.copyOf(omissions.keySet()));
    }

    /** Whether a wording has one name, as a chain does. */
    static boolean suits(WordingGroup group) {
        return group.question().wording().blanks() == 1;
    }

    /** Questions that no chain answers, and nonsense, teach it to name no relation. There must be a lesson, or nonsense. */
    void teach(List<String> words, List<Wording> nonsense, int steps, Random random, ModelFile file) {
        List<Integer> none = chains.classes(List.of());
        Supplier<SplitTeaching.Lesson> any =
                () -> !nonsense.isEmpty() && (lessons.isEmpty() || random.nextDouble() < NONSENSE)
                        ? new SplitTeaching.Lesson(
                                nonsense.get(random.nextInt(nonsense.size())).words(), none)
                        : lessons.get(random.nextInt(lessons.size()));
        Noise noise = SplitTeaching.noise(random);
        file.put(TripleSkill.CHAINS, chains)
                .putPart(
                        TripleSkill.DECOMPOSER,
                        SplitTeaching.teach(any, words, chains.classes(), steps, noise, random));
    }

    /** The first of those that are as common. */
    private static <T> T commonest(List<T> items) {
        return Collections.max(items, Comparator.comparingInt(item -> Collections.frequency(items, item)));
    }
}

package dev.engram.training.internal.stories.replay;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.stories.WordingNetwork;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Losses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Teaches a {@link WordingNetwork} what some wordings mean, with their names hidden, and that others mean nothing. */
final class WordingReplay<M> {
    private static final int BATCH = 64;
    private static final double RATE = 0.006;

    private final Map<Wording, M> known;
    private final List<M> meanings;
    private final List<List<Wording>> seenByMeaning;
    private final List<Wording> plausible;
    private final List<Wording> silent;
    private final SampleTexts samples;

    /**
     * @param known the meaning of each wording that has one
     * @param seen those of them that the examples had
     * @param shapes what the names in a wording look like
     */
    WordingReplay(
            NavigableMap<Wording, M> known,
            Collection<Wording> seen,
            Collection<Wording> silent,
            Function<Wording, List<Wording>> shapes,
            Random random) {
        this.known = known;
        this.meanings = known.values().stream().distinct().toList();
        this.seenByMeaning = List.copyOf(seen.stream()
                .collect(Collectors.groupingBy(known::get, LinkedHashMap::new, Collectors.toList()))
                .values());
        this.plausible = List.copyOf(known.keySet());
        this.silent = List.copyOf(silent);
        this.samples = new SampleTexts(plausible, silent, shapes, random);
    }

    /** In the order of the network's kinds. */
    List<M> meanings() {
        return meanings;
    }

    SavedNetwork teach(int steps, long seed) {
        try (Weights weights = Weights.learnable(seed)) {
            new Descent(weights).anneal(steps, RATE, this::loss);
            return new SavedNetwork(samples.vocabulary().words(), weights.toBytes());
        }
    }

    /** Of each eight: two wordings that were seen, two that are plausible, a silent one and three damaged ones. */
    private NDArray loss(Pass pass) {
        List<Wording> wordings = new ArrayList<>();
        for (int i = 0; i < BATCH / 4; i++) {
            wordings.add(samples.any(samples.any(seenByMeaning)));
            wordings.add(samples.any(plausible));
            if (i % 2 == 0 && !silent.isEmpty()) {
                wordings.add(samples.any(silent));
            }
        }
        List<SampleText> batch =
                new ArrayList<>(wordings.stream().map(samples::fill).toList());
        while (batch.size() < BATCH) {
            batch.add(samples.damaged());
        }
        WordingNetwork network = new WordingNetwork(
                pass,
                samples.vocabulary(),
                batch.stream()
                        .map(sample -> samples.vocabulary().ids(sample.words()))
                        .toList());
        int slots = network.slots();
        List<Integer> kinds = new ArrayList<>();
        float[] tags = new float[BATCH * slots * WordingNetwork.TAGS];
        for (int i = 0; i < BATCH; i++) {
            M meaning = i < wordings.size() ? known.get(wordings.get(i)) : null;
            kinds.add(meaning == null ? WordingNetwork.NOTHING : 1 + meanings.indexOf(meaning));
            for (int slot = 1; meaning != null && slot <= batch.get(i).words().size(); slot++) {
                tags[(i * slots + slot) * WordingNetwork.TAGS + batch.get(i).tag(slot)] = 1;
            }
        }
        return Losses.choice(pass, network.kinds(meanings.size()), kinds)
                .add(Losses.choice(network.tags(), pass.floats(tags, BATCH, slots, WordingNetwork.TAGS)))
                .div(pass.number(BATCH));
    }
}

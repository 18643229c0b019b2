package dev.engram.training.internal.english.facts;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.prose.ClauseNetwork;
import dev.engram.machine.internal.encode.prose.Role;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.descent.Targets;
import dev.engram.training.internal.english.corpora.Qamr;
import dev.engram.training.internal.english.corpora.RealNames;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.relations.Catalogue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Trains the encoder: on verbs from QA-SRL, on nouns from QAMR, and on both from the model-written text. */
public final class EncoderTraining {
    /** One for each sentence of a batch. */
    private final List<Supplier<Labels>> sources = new ArrayList<>();

    public EncoderTraining(Path data, long seed) throws IOException {
        Random random = new Random(seed);
        List<Qamr.Pair> qamr = Qamr.read(data);
        Everyday text = new Everyday(seed, Qamr.phrases(qamr));
        WrittenFacts written = new WrittenFacts(text, new Catalogue(text, RealNames.read(data)), random);
        Deck<Labels> nouns = new Deck<>(NounRelations.in(qamr), random);
        add(3, new Deck<>(QaSrl.read(data), random)::deal);
        add(1, () -> text.chance(0.3) ? nouns.deal() : written.sentence());
        add(18, written::sentence);
        add(5, written::relation);
        add(5, written::everyday);
    }

    /** The loss on one new batch. */
    public NDArray loss(Pass pass) {
        List<Labels> batch = sources.stream()
                .map(Supplier::get)
                .sorted(Comparator.comparingInt(labels -> labels.sentence.size()))
                .toList();
        LearningClauses network = new LearningClauses(
                pass, batch.stream().map(labels -> labels.sentence).toList());
        return markLoss(pass, network, batch)
                .add(roleLoss(pass, network, batch).mul(pass.number(0.5)))
                .div(pass.number(batch.size()));
    }

    private void add(int count, Supplier<Labels> source) {
        sources.addAll(Collections.nCopies(count, source));
    }

    private static NDArray markLoss(Pass pass, LearningClauses network, List<Labels> batch) {
        Targets targets = new Targets(network.marks());
        for (int i = 0; i < batch.size(); i++) {
            Labels labels = batch.get(i);
            int start = network.start(i);
            labels.settled.stream().forEach(token -> targets.decide(start + token, ClauseNetwork.PREDICATE, false));
            for (Labels.Frame frame : labels.frames) {
                targets.decide(start + frame.predicate(), ClauseNetwork.PREDICATE, true);
                targets.choose(start + frame.predicate(), 0, frame.mood());
            }
            labels.persons.forEach(
                    (token, isPerson) -> targets.set(start + token, ClauseNetwork.PERSON, isPerson ? 1 : 0, 0.3f));
            labels.references.forEach(
                    (token, reference) -> targets.choose(start + token, ClauseNetwork.REFERENCE, reference));
        }
        return targets.loss(pass, ClauseNetwork.REFERENCE, ClauseNetwork.PREDICATE);
    }

    private static NDArray roleLoss(Pass pass, LearningClauses network, List<Labels> batch) {
        Targets targets = new Targets(network.roles(batch.stream()
                .map(labels ->
                        labels.frames.stream().map(Labels.Frame::predicate).toList())
                .toList()));
        int row = 0;
        for (Labels labels : batch) {
            for (Labels.Frame frame : labels.frames) {
                for (int token = 0; token < labels.sentence.tokens(); token++) {
                    targets.choose(row++, 0, frame.roles().get(token));
                }
            }
        }
        return targets.loss(pass, Role.values().length);
    }
}

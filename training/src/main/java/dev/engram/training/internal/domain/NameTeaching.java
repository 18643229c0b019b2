package dev.engram.training.internal.domain;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.domain.Dropout;
import dev.engram.machine.internal.encode.domain.Tokens;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.plan.domain.NameNetwork;
import dev.engram.machine.internal.plan.domain.Query;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Losses;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Teaches the {@link NameNetwork}, on frames that are filled with any name or answer of the lessons. */
final class NameTeaching {
    private static final int STEPS = 200;
    private static final int BATCH = 32;
    private static final double RATE = 0.005;
    private static final double HIDDEN_WORD = 0.1;

    /** People end a question so, or not, whatever the pairs do. */
    private static final List<String> ENDINGS = List.of("", "", "?", "?", ".");

    private final Vocabulary vocabulary;
    private final List<Tokens> names = new ArrayList<>();
    private final SplittableRandom random;
    private final Dropout dropout;

    private NameTeaching(List<DomainLesson> lessons, Vocabulary vocabulary, SplittableRandom random) {
        this.vocabulary = vocabulary;
        this.random = random;
        this.dropout = new Dropout(HIDDEN_WORD, HIDDEN_WORD, 0, random);
        for (DomainLesson lesson : lessons) {
            Statement statement = lesson.statements().get(0);
            names.add(Tokens.of(statement.subject().text(), false));
            names.add(Tokens.of(statement.object().text(), false));
        }
    }

    /** @param frameWords the words that are told apart */
    static SavedNetwork teach(List<DomainLesson> lessons, List<String> frameWords, SplittableRandom random) {
        NameTeaching teaching = new NameTeaching(lessons, new Vocabulary(frameWords), random);
        Draws<DomainLesson> batches = new Draws<>(lessons, BATCH, random);
        try (Weights weights = Weights.learnable(random.nextLong())) {
            new Descent(weights).anneal(STEPS, RATE, pass -> teaching.loss(pass, batches.next()));
            return new SavedNetwork(frameWords, weights.toBytes());
        }
    }

    private NDArray loss(Pass pass, List<DomainLesson> batch) {
        List<Query> queries = batch.stream().map(this::refill).toList();
        NDArray logits = NameNetwork.read(
                pass, vocabulary, queries.stream().map(Query::tokens).toList(), dropout);
        int places = (int) logits.getShape().tail();
        float[] targets = new float[queries.size() * places];
        for (int i = 0; i < queries.size(); i++) {
            Span name = queries.get(i).marked();
            if (name != null && name.length() <= Query.MAX_NAME) {
                targets[i * places + NameNetwork.place(name)] = 1;
            }
        }
        return Losses.choice(logits, pass.floats(targets, queries.size(), places));
    }

    private Query refill(DomainLesson lesson) {
        List<String> own = lesson.query().tokens().keys();
        int end = own.size();
        while (end - 1 > lesson.nameSpan().last() && lesson.query().tokens().isMark(end - 1)) {
            end--;
        }
        String before = String.join(" ", own.subList(0, lesson.nameSpan().first()));
        String name = String.join(" ", names.get(random.nextInt(names.size())).keys());
        String after = String.join(" ", own.subList(lesson.nameSpan().last() + 1, end));
        return Query.parse(before + " [" + name + "] " + after + ENDINGS.get(random.nextInt(ENDINGS.size())));
    }
}

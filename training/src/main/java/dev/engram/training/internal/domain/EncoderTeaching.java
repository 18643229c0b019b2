package dev.engram.training.internal.domain;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.domain.Dropout;
import dev.engram.machine.internal.encode.domain.EncoderShape;
import dev.engram.machine.internal.encode.domain.FactNetwork;
import dev.engram.machine.internal.encode.domain.TokenStates;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.training.internal.descent.Descent;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Teaches the {@link FactNetwork} to make each lesson's hop give its answers. */
final class EncoderTeaching {
    private static final int WARM_UP = 20;
    private static final double LONGEST_GRADIENT = 5;

    /** A word votes only in the batches that hold it, so its votes learn this much faster. */
    private static final double VOTE_RATE = 8;

    private static final int STEPS_BETWEEN_NOTES = 250;

    private final SentenceIndex index;
    private final EncoderShape shape;
    private final DomainSettings settings;
    private final SplittableRandom random;
    private final Dropout dropout;

    EncoderTeaching(SentenceIndex index, EncoderShape shape, DomainSettings settings, SplittableRandom random) {
        this.index = index;
        this.shape = shape;
        this.settings = settings;
        this.random = random;
        this.dropout =
                new Dropout(settings.wordDropout(), settings.nameDropout(), settings.unitDropout(), random.split());
    }

    SavedNetwork teach(List<Solved> lessons, Consumer<String> progress) {
        int steps = settings.steps();
        Draws<Solved> batches = new Draws<>(lessons, settings.batch(), random);
        try (Weights weights = Weights.learnable(random.nextLong())) {
            new Descent(weights, LONGEST_GRADIENT, name -> name.equals(TokenStates.VOTES) ? VOTE_RATE : 1)
                    .run(
                            0,
                            steps,
                            step -> settings.rate() * Math.min((step + 1.0) / WARM_UP, (double) (steps - step) / steps),
                            step -> {
                                if (step % STEPS_BETWEEN_NOTES == 0) {
                                    progress.accept("Teaching the encoder: step " + (step + 1) + " of " + steps);
                                }

                                BatchLabels labels = new BatchLabels(index, shape.longest(), random);
                                batches.next().forEach(labels::add);
                                return labels.statements() > 0 ? pass -> loss(pass, labels) : null;
                            });
            return new SavedNetwork(shape.words().words(), weights.toBytes());
        }
    }

    private NDArray loss(Pass pass, BatchLabels labels) {
        Likelihood likelihood = new Likelihood(pass, shape, labels, dropout);
        return likelihood
                .ofClaims()
                .add(likelihood.ofDenials(settings.sparsity()))
                .add(likelihood.ofTopics().mul(pass.number(settings.topicWeight())))
                .mul(pass.number(-1.0 / settings.batch()));
    }
}

package dev.engram.training.internal.domain;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.encode.domain.Block;
import dev.engram.machine.internal.encode.domain.Dropout;
import dev.engram.machine.internal.encode.domain.EncoderShape;
import dev.engram.machine.internal.encode.domain.FactNetwork;
import dev.engram.machine.internal.encode.domain.FactNetwork.Pointer;
import dev.engram.machine.internal.encode.domain.Referent;
import dev.engram.machine.internal.encode.domain.Subjects;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.model.Span;
import java.util.List;

/** The terms of the encoder's objective on one sheet. Each is a log likelihood. */
final class Likelihood {
    /** A sweep denies a little even the objects that seem to have another subject. */
    private static final double LEAST_SUBJECT = 0.1;

    /** Keeps logarithms finite. */
    private static final double TINY = 1e-12;

    private final Pass pass;
    private final EncoderShape shape;
    private final BatchLabels labels;
    private final Block block;
    private final FactNetwork network;

    Likelihood(Pass pass, EncoderShape shape, BatchLabels labels, Dropout dropout) {
        this.pass = pass;
        this.shape = shape;
        this.labels = labels;
        this.block = Block.tight(labels.lines);
        this.network = new FactNetwork(pass, shape, block, dropout);
    }

    /** Σ log(1 − Π(1 − p)): over the statements, and over the claims of each. */
    NDArray ofClaims() {
        List<BatchLabels.Claim> claims = labels.claims;
        long[] objects = new long[claims.size()];
        double[] byStatement = new double[labels.statements() * claims.size()];
        for (int i = 0; i < claims.size(); i++) {
            objects[i] = place(claims.get(i).line(), claims.get(i).object());
            byStatement[claims.get(i).statement() * claims.size() + i] = 1;
        }
        NDArray logits = network.objects().flatten().gather(pass.indices(objects, objects.length), 0); // [claims]
        NDArray logSubject = network.logSubjects(claims.stream()
                .map(claim -> new Pointer(claim.line(), claim.object().first(), claim.subject()))
                .toList());
        NDArray logFalse = logOfComplement(pass.widen(Activation.softPlus(logits.neg())
                .add(Activation.relu(logSubject.neg()))
                .neg()));
        NDArray logAllFalse =
                pass.doubles(byStatement, labels.statements(), claims.size()).matMul(logFalse);
        return logOfComplement(logAllFalse).sum();
    }

    /**
     * The weighted Σ log(1 − p) of what is denied.
     *
     * @param sparsity the weight with which every fact of every relation is
     */
    NDArray ofDenials(double sparsity) {

        float[] real = block.realSpans(shape.longest());
        float[] weights = new float[real.length * shape.channels()];
        Subjects subjects = network.subjects();
        labels.sweeps.forEach(sweep -> sweep(sweep, subjects, weights));
        for (BatchLabels.Sweep sweep : labels.sweeps) {
            sweep.spared().stream()
                    .filter(span -> span.length() <= shape.longest())
                    .forEach(span -> weights[place(sweep.line(), span)] = 0);
        }
        labels.denials.forEach(denial -> weights[place(denial.line(), denial.object())] = denial.weight());
        for (int i = 0; i < weights.length; i++) {
            weights[i] += (float) sparsity * real[i / shape.channels()];
        }
        return Activation.softPlus(network.objects().flatten())
                .dot(pass.floats(weights, weights.length))
                .neg();
    }

    /** Σ log P(topic). */
    NDArray ofTopics() {
        return labels.topics.isEmpty()
                ? pass.floats(new float[1], 1).sum()
                : network.logSubjects(labels.topics).sum();
    }

    /** An object is denied as far as it has the sweep's subject. That share gets no gradient, or it would just flee. */
    private void sweep(BatchLabels.Sweep sweep, Subjects subjects, float[] weights) {
        int size = labels.lines.get(sweep.line()).size();
        for (int first = 0; first < size; first++) {
            double share = sweep.subject().referent() == Referent.TITLE
                    ? 1
                    : Math.max(LEAST_SUBJECT, subjects.probability(sweep.line(), first, sweep.subject()));
            for (int last = first; last < Math.min(size, first + shape.longest()); last++) {
                weights[place(sweep.line(), new Span(first, last))] = (float) (sweep.weight() * share);
            }
        }
    }

    /** log(1 − p), from log p. */
    private NDArray logOfComplement(NDArray logChance) {
        return logChance.exp().mul(pass.doubles(new double[] {TINY - 1})).add(1).log();
    }

    /** Of a span, as an object of the relation that its line's lesson asks for. */
    private int place(int line, Span span) {
        return (block.row(line, span.first()) * shape.longest() + span.length() - 1) * shape.channels()
                + labels.channelOfLine.get(line);
    }
}

package dev.engram.machine.internal.encode.domain;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.layers.Logistic;
import dev.engram.machine.internal.model.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** P(subject | object) for the lines of a block, from the scores that {@link FactNetwork} gave. */
public final class Subjects {
    private final Block block;
    private final int longest;
    private final float[] names;
    private final float[] referents;
    private final float[] queries;
    private final float[] keys;
    private final float[] distances;

    /** A subject, and its probability. */
    record Choice(Symbol symbol, @Nullable Span span, double probability) {}

    Subjects(
            Block block,
            int longest,
            float[] names,
            float[] referents,
            float[] queries,
            float[] keys,
            float[] distances) {
        this.block = block;
        this.longest = longest;
        this.names = names;
        this.referents = referents;
        this.queries = queries;
        this.keys = keys;
        this.distances = distances;
    }

    /** The row of the bias for a subject that starts so far from its object. */
    static int distance(int from, int first) {
        return FactNetwork.FAR + Math.max(-FactNetwork.FAR, Math.min(FactNetwork.FAR, first - from));
    }

    /** The most tokens of a subject that starts at {@code first}: it ends before its object and within its line. */
    static int room(Line line, int from, int first, int longest) {
        return Math.min(longest, (first <= from ? from : line.size()) - first);
    }

    /**
     * How likely it is that an object is told of this subject.
     *
     * @param from the object's first token, or {@link Block#EDGE}
     */
    public double probability(int line, int from, Subject subject) {
        double[] chances = chances(line, from);
        double sum = subject.referent() == null ? 0 : chances[subject.referent().column()];
        for (Span span : subject.spans()) {
            sum += span.length() <= longest ? chances[place(span)] : 0;
        }
        return sum;
    }

    /**
     * The likeliest subject, with the probabilities of all referents that are the same symbol.
     *
     * @return null if that is the topic, and there is none
     */
    @Nullable
    Choice best(int number, int from, @Nullable Symbol topic) {
        Line line = block.lines().get(number);
        double[] chances = chances(number, from);
        int best = 0;
        for (int i = 1; i < chances.length; i++) {
            best = chances[i] > chances[best] ? i : best;
        }
        @Nullable Symbol[] standing = new @Nullable Symbol[Referent.COUNT];
        line.labels().forEach((kind, label) -> standing[kind.column()] = label);
        standing[Referent.TOPIC.column()] = topic;
        Span span = best < Referent.COUNT ? null : span(best);
        Symbol symbol = span == null ? standing[best] : line.tokens().symbol(span);
        if (symbol == null) {
            return null;
        }
        double probability = span == null ? 0 : chances[best];
        for (int column = 0; column < Referent.COUNT; column++) {
            probability += symbol.equals(standing[column]) ? chances[column] : 0;
        }
        return new Choice(symbol, span, probability);
    }

    /** A softmax over the referents and then the spans. */
    private double[] chances(int number, int from) {
        Line line = block.lines().get(number);
        int fromRow = block.row(number, from);
        double[] chances = new double[Referent.COUNT + line.size() * longest];
        Arrays.fill(chances, Double.NEGATIVE_INFINITY);
        for (Referent referent : Referent.values()) {
            if (referent.isOffered(line)) {
                chances[referent.column()] = referents[fromRow * Referent.COUNT + referent.column()];
            }
        }
        for (int first = 0; first < line.size(); first++) {
            int row = block.row(number, first);
            double pull = distances[distance(from, first)];
            for (int i = 0; i < FactNetwork.POINTER; i++) {
                pull += queries[fromRow * FactNetwork.POINTER + i] * keys[row * FactNetwork.POINTER + i];
            }
            for (int more = 0; more < room(line, from, first, longest); more++) {
                chances[Referent.COUNT + first * longest + more] = pull + names[row * longest + more];
            }
        }
        return Logistic.softmax(chances);
    }

    private int place(Span span) {
        return Referent.COUNT + span.first() * longest + span.length() - 1;
    }

    private Span span(int place) {
        int first = (place - Referent.COUNT) / longest;
        return new Span(first, first + (place - Referent.COUNT) % longest);
    }
}

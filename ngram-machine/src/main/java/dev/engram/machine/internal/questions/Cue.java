package dev.engram.machine.internal.questions;

import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.layers.Logistic;

/** A word of a question other than a function word, as the possible name of a relation. */
public final class Cue {
    private final Word word;
    private final double telling;
    private final Kinds kinds;
    private final float[] vector;

    Cue(Word word, double telling, Kinds kinds, float[] vector) {
        this.kinds = kinds;
        this.word = word;
        this.telling = telling;
        this.vector = vector;
    }

    public Word word() {
        return word;
    }

    /** The probability that it names a relation at all. */
    public double telling() {
        return telling;
    }

    /** Of what it leads to: "manager" to a person, and "town" to a city. */
    public Kinds kinds() {
        return kinds;
    }

    /** The probability that it names that of a wording. */
    public double names(RelationWording wording) {
        return Logistic.of(QuestionNetwork.PRIOR + product(wording, 0, QuestionNetwork.MEANING));
    }

    /** If it does, the probability that it leads from X to Y. */
    public double leadsForward(RelationWording wording) {
        return Logistic.of(product(wording, QuestionNetwork.MEANING, vector.length));
    }

    private double product(RelationWording wording, int from, int to) {
        float[] other = wording.vector();
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += vector[i] * other[i];
        }
        return sum;
    }
}

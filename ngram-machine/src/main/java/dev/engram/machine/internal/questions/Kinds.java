package dev.engram.machine.internal.questions;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.layers.Memo;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The probability of each {@link Kind}. */
public final class Kinds {
    public static final int COUNT = Kind.values().length;

    /** No kind is ruled out altogether: names are of all sorts. */
    private static final double FLOOR = 0.02;

    private static final Memo<String, Kinds> OF_NAMES = new Memo<>(16_384);

    private final double[] chances;

    private Kinds(double[] odds) {
        double all = Arrays.stream(odds).sum();
        this.chances = Arrays.stream(odds).map(one -> one / all).toArray();
    }

    static Kinds of(float[] logits, int from) {
        return new Kinds(IntStream.range(from, from + COUNT)
                .mapToDouble(i -> Math.exp(logits[i]))
                .toArray());
    }

    /** By its look alone. */
    public static Kinds ofName(Symbol name) {
        return OF_NAMES.get(name.text(), text -> {
            Pieces pieces = new Pieces(text);
            return of(
                    pieces.tokens() == 0
                            ? new float[COUNT]
                            : QuestionNetwork.shipped().read(pieces).ends(),
                    0);
        });
    }

    /** What this and a weaker view of the same thing say together. */
    public Kinds and(Kinds other) {
        return new Kinds(IntStream.range(0, COUNT)
                .mapToDouble(i -> (chances[i] + FLOOR) * Math.sqrt(other.chances[i] + FLOOR))
                .toArray());
    }

    /** The probability that both are of one kind, and of any at all. */
    public double agreement(Kinds other) {
        return IntStream.range(1, COUNT)
                .mapToDouble(i -> chances[i] * other.chances[i])
                .sum();
    }

    public double of(Kind kind) {
        return chances[List.of(Kind.values()).indexOf(kind)];
    }

    /** The probability that it has a kind. */
    public double any() {
        return 1 - chances[0];
    }
}

package dev.engram.machine.internal.questions;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.prose.Features;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.layers.Lengths;
import dev.engram.machine.internal.layers.MiniLm;
import dev.engram.machine.internal.layers.PackedTexts;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Transformer;
import dev.engram.machine.internal.layers.Windows;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The decomposer's network on one batch of texts: questions, or else {@linkplain RelationWording wordings} of relations. */
public final class QuestionNetwork {
    public static final Transformer TRANSFORMER = new Transformer(4, 2, MiniLm.INNER, Features.SHAPES);

    /** The columns of {@link #tags()}: the logits of each {@link Use} and each {@link Kind}, of being in the innermost phrase, and of naming a relation. */
    public static final int KIND = Use.values().length;

    public static final int INNER = KIND + Kinds.COUNT;

    public static final int TELLING = INNER + 1;

    /** The columns of {@link #kinds()}: the logits of each {@link Aim}, {@link Amount} and {@link Kind} of answer, of an inner phrase's being someone, and of needing two facts. */
    public static final int AMOUNT = Aim.values().length;

    public static final int WANTED = AMOUNT + Amount.values().length;
    public static final int SOMEONE = WANTED + Kinds.COUNT;
    public static final int COMPOUND = SOMEONE + 1;

    /**
     * A word's vector and a wording's have two parts. The product of the first parts, with {@link #PRIOR}, is the logit that the word names
     * the relation. That of the second parts is the logit that it leads from subject to object.
     */
    public static final int MEANING = MiniLm.WIDTH;

    public static final float PRIOR = -4;
    static final int WAY = 16;

    private static final int NARROW = 128;
    private static final double SHARPNESS = 12.0 / MEANING;

    private final Pass pass;
    private final Lengths lengths;
    /** [tokens, MiniLm.WIDTH] */
    private final NDArray states;

    private @Nullable NDArray read;

    /** Each text has a token. */
    public QuestionNetwork(Pass pass, List<Pieces> texts) {
        PackedTexts packed = new PackedTexts();
        LongStream.Builder firstPieces = LongStream.builder();
        for (Pieces text : texts) {
            int start = packed.rows();
            text.addTo(packed);
            IntStream.range(0, text.tokens()).forEach(token -> firstPieces.add((long) start + text.position(token)));
        }
        this.pass = pass;
        this.lengths = new Lengths(texts.stream()
                .map(text -> Collections.nCopies(text.tokens(), text))
                .toList());
        this.states = pass.rows(TRANSFORMER.read(pass, packed), firstPieces.build());
    }

    /** [tokens, TELLING + 1] */
    public NDArray tags() {
        return pass.linear("tags", read(), TELLING + 1, 0.3);
    }

    /** [texts, COMPOUND + 1] */
    public NDArray kinds() {
        return pass.linear("kinds", summary(), COMPOUND + 1, 0.3);
    }

    /** [tokens, MEANING + WAY] */
    public NDArray words() {
        return pass.normalize(states).mul(pass.number(SHARPNESS)).concat(pass.linear("word.way", read(), WAY, 0.3), 1);
    }

    /** [texts, MEANING + WAY] */
    public NDArray wordings() {
        List<float[]> masks =
                IntStream.range(0, lengths.texts()).mapToObj(lengths::mask).toList();
        NDArray shares = lengths.padded(pass, pass.linear("wording.share", read(), 1, 0.1))
                .add(pass.matrix(masks, lengths.longest()).expandDims(2))
                .softmax(1);
        NDArray meaning = lengths.padded(pass, states).mul(shares).sum(new int[] {1});
        NDArray way = lengths.padded(pass, pass.linear("wording.way", read(), WAY, 0.3))
                .mul(shares)
                .sum(new int[] {1});
        return pass.normalize(meaning).concat(way, 1);
    }

    /** [texts, 2 × kinds]: the logits of each {@link Kind} for a wording's subject, or for a name; and then for a wording's object. */
    public NDArray ends() {
        return pass.linear("ends", summary(), 2 * Kinds.COUNT, 0.3);
    }

    private NDArray summary() {
        return lengths.padded(pass, read()).max(new int[] {1});
    }

    private NDArray read() {
        if (read == null) {
            read = Windows.read(pass, "tokens", pass.linear("narrow", states, NARROW), lengths.starts(), 1, 2, 4, 1);
        }
        return read;
    }
}

package dev.engram.training.internal.english.questions;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.layers.Lengths;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Windows;
import dev.engram.machine.internal.networks.MiniLm;
import dev.engram.machine.internal.questions.Kinds;
import dev.engram.machine.internal.questions.QuestionNetwork;
import dev.engram.training.internal.descent.PackedTexts;
import dev.engram.training.internal.descent.Transformer;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@link QuestionNetwork} on PyTorch, where it learns, for one batch of texts. */
public final class LearningQuestions {
    public static final Transformer TRANSFORMER = new Transformer(QuestionNetwork.LAYERS, MiniLm.INNER);

    private static final int NARROW = 128;

    private final Pass pass;
    private final Lengths lengths;
    /** [tokens, MiniLm.WIDTH] */
    private final NDArray states;

    private @Nullable NDArray read;

    /** Each text has a token. */
    public LearningQuestions(Pass pass, List<Pieces> texts) {
        PackedTexts packed = new PackedTexts(texts);
        this.pass = pass;
        this.lengths = new Lengths(texts.stream()
                .map(text -> Collections.nCopies(text.tokens(), text))
                .toList());
        this.states = pass.rows(TRANSFORMER.read(pass, packed), packed.firstPieces());
    }

    /** [tokens, TELLING + 1] */
    public NDArray tags() {
        return pass.linear("tags", read(), QuestionNetwork.TELLING + 1, 0.3);
    }

    /** [texts, COMPOUND + 1] */
    public NDArray kinds() {
        return pass.linear("kinds", summary(), QuestionNetwork.COMPOUND + 1, 0.3);
    }

    /** [tokens, MEANING + WAY] */
    public NDArray words() {
        return pass.normalize(states)
                .mul(pass.number(QuestionNetwork.SHARPNESS))
                .concat(pass.linear("word.way", read(), QuestionNetwork.WAY, 0.3), 1);
    }

    /** [texts, MEANING + WAY] */
    public NDArray wordings() {
        List<float[]> masks =
                IntStream.range(0, lengths.texts()).mapToObj(lengths::mask).toList();
        NDArray shares = lengths.padded(pass, pass.linear("wording.share", read(), 1, 0.1))
                .add(pass.matrix(masks, lengths.longest()).expandDims(2))
                .softmax(1);
        NDArray meaning = lengths.padded(pass, states).mul(shares).sum(new int[] {1});
        NDArray way = lengths.padded(pass, pass.linear("wording.way", read(), QuestionNetwork.WAY, 0.3))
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

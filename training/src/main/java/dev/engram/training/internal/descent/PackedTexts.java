package dev.engram.training.internal.descent;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.engram.machine.internal.encode.prose.Features;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.networks.MiniLm;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The word pieces of several texts, one after another with no padding. Each piece is a <em>row</em>. */
public final class PackedTexts {
    private final List<Pieces> texts;
    private final int[] starts;

    public PackedTexts(List<Pieces> texts) {
        this.texts = texts;
        this.starts = new int[texts.size() + 1];
        for (int text = 0; text < texts.size(); text++) {
            starts[text + 1] = starts[text] + texts.get(text).size() + 2;
        }
    }

    /** The row of each token's first piece. */
    public LongStream firstPieces() {
        return IntStream.range(0, texts())
                .boxed()
                .flatMapToLong(
                        text -> LongStream.of(texts.get(text).positions()).map(position -> start(text) + position));
    }

    /** [rows, WIDTH]: the pretrained vectors. */
    NDArray inputs(Pass pass) {
        return joined(pass, Pieces::vectors, MiniLm.WIDTH);
    }

    /** [rows, SHAPES]: 1 for each feature that a row has. */
    NDArray features(Pass pass) {
        return joined(pass, Pieces::features, Features.SHAPES);
    }

    /** Cuts [rows, width] into one [texts, heads, length, width ÷ heads] for each run of texts of one length. */
    NDList runs(NDArray rowwise, int heads) {
        int[] firsts = IntStream.range(0, texts())
                .filter(text -> text == 0 || length(text) != length(text - 1))
                .toArray();
        NDList runs = firsts.length == 1
                ? new NDList(rowwise)
                : rowwise.split(
                        IntStream.of(firsts).skip(1).mapToLong(this::start).toArray());
        long width = rowwise.size(1) / heads;
        for (int run = 0; run < firsts.length; run++) {
            runs.set(
                    run,
                    runs.get(run).reshape(-1, length(firsts[run]), heads, width).swapAxes(1, 2));
        }
        return runs;
    }

    private NDArray joined(Pass pass, Function<Pieces, float[]> rows, int width) {
        FloatBuffer all = FloatBuffer.allocate(start(texts()) * width);
        texts.forEach(text -> all.put(rows.apply(text)));
        return pass.floats(all.array(), start(texts()), width);
    }

    private int texts() {
        return texts.size();
    }

    private int start(int text) {
        return starts[text];
    }

    private int length(int text) {
        return start(text + 1) - start(text);
    }
}

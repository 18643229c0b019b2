package dev.engram.machine.internal.layers;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The word pieces of several texts, one after another with no padding. Each piece is a <em>row</em>, and has some small
 * numbers that say more about it: its <em>features</em>.
 */
public final class PackedTexts {
    private record Row(int piece, int position, int segment, List<Integer> features) {}

    private final List<Row> rows = new ArrayList<>();
    private final List<Integer> starts = new ArrayList<>();

    /** The rows that follow belong to a new text. */
    public void beginText() {
        starts.add(rows.size());
    }

    /** Adds a row to the last text, and returns its position there. */
    public int add(int piece, int segment, List<Integer> features) {
        int position = rows.size() - start(texts() - 1);
        rows.add(new Row(piece, position, segment, features));
        return position;
    }

    int texts() {
        return starts.size();
    }

    public int rows() {
        return rows.size();
    }

    /** A text's first row. */
    public int start(int text) {
        return text < starts.size() ? starts.get(text) : rows.size();
    }

    int length(int text) {
        return start(text + 1) - start(text);
    }

    int longest() {
        return IntStream.range(0, texts()).map(this::length).max().orElse(0);
    }

    /** [rows, WIDTH]: the pretrained vectors. */
    NDArray inputs(Pass pass) {
        float[] inputs = new float[rows() * MiniLm.WIDTH];
        for (int i = 0; i < rows(); i++) {
            Row row = rows.get(i);
            MiniLm.addInput(row.piece(), row.position(), row.segment(), inputs, i * MiniLm.WIDTH);
        }
        return pass.floats(inputs, rows(), MiniLm.WIDTH);
    }

    /** [rows, kinds]: 1 for each feature that a row has. */
    NDArray features(Pass pass, int kinds) {
        float[] features = new float[rows() * kinds];
        for (int i = 0; i < rows(); i++) {
            for (int feature : rows.get(i).features()) {
                features[i * kinds + feature] = 1;
            }
        }
        return pass.floats(features, rows(), kinds);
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
}

package dev.engram.machine.internal.encode.domain;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/**
 * Lines laid end to end as the rows of one matrix. Each has a row for its <em>edge</em>, then one for each token. Every
 * index that would leave a line gives that line's edge, so lines never see each other.
 */
public final class Block {
    /** The token number of a line's edge. */
    public static final int EDGE = -1;

    private final List<Line> lines;
    private final int[] edges;
    private final int rows;
    private final boolean padded;

    private Block(List<Line> lines, int minRows) {
        this.padded = minRows > 0;
        this.lines = lines;
        this.edges = new int[lines.size()];
        int row = 0;
        for (int i = 0; i < edges.length; i++) {
            edges[i] = row;
            row += 1 + lines.get(i).size();
        }
        this.rows = Math.max(row, minRows);
    }

    public static Block tight(List<Line> lines) {
        return new Block(lines, 0);
    }

    /** With exactly so many rows, which the lines must fit, so that every matrix has the same size whatever they are. */
    static Block padded(List<Line> lines, int rows) {
        return new Block(lines, rows);
    }

    boolean isPadded() {
        return padded;
    }

    List<Line> lines() {
        return lines;
    }

    int rows() {
        return rows;
    }

    public int row(int line, int token) {
        return edges[line] + (token >= 0 && token < lines.get(line).size() ? 1 + token : 0);
    }

    /**
     * For each row, the rows of some other tokens of its line: [rows, width].
     *
     * @param token maps a row's token and a column to the other token
     */
    long[] window(int width, IntBinaryOperator token) {
        long[] window = new long[rows * width];
        for (int line = 0; line < edges.length; line++) {
            for (int own = EDGE; own < lines.get(line).size(); own++) {
                for (int column = 0; column < width; column++) {
                    window[row(line, own) * width + column] = row(line, token.applyAsInt(own, column));
                }
            }
        }
        return window;
    }

    /**
     * For each row, those of the nearest {@linkplain Tokens#isPlain plain} words: so many before it, and one after. In
     * a list of names, each name then sees the words that opened the list.
     */
    long[] plainWindow(int before) {
        int width = before + 1;
        long[] window = new long[rows * width];
        for (int line = 0; line < edges.length; line++) {
            Tokens tokens = lines.get(line).tokens();
            for (int own = EDGE; own < tokens.size(); own++) {
                int at = row(line, own) * width;
                int other = own;
                for (int column = 0; column < before; column++) {
                    other = tokens.nextPlain(other, -1);
                    window[at + column] = row(line, other);
                }
                window[at + before] = row(line, tokens.nextPlain(own, 1));
            }
        }
        return window;
    }

    /** 1 for each span that lies within a line, and 0 for the rest: [rows × longest]. */
    public float[] realSpans(int longest) {
        float[] real = new float[rows * longest];
        for (int line = 0; line < edges.length; line++) {
            int size = lines.get(line).size();
            for (int first = 0; first < size; first++) {
                int at = row(line, first) * longest;
                Arrays.fill(real, at, at + Math.min(longest, size - first), 1);
            }
        }
        return real;
    }
}

package dev.engram.machine.internal.cells;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the rows of totals within a table, which would count twice in a sum. Such a row says so, and half of its numbers add
 * up their columns: since the last such row, or from the top.
 */
final class Subtotals {
    private static final Pattern SAYS_SO = Pattern.compile("(?i)\\b(?:sub)?totals?\\b");

    private Subtotals() {}

    static BitSet among(List<Column> columns) {
        BitSet marked = new BitSet();
        for (Column column : columns) {
            marked.or(column.rowsWith(
                    value -> SAYS_SO.matcher(column.values().get(value)).find()));
        }
        List<Measure> measures =
                columns.stream().map(Column::measure).filter(Measure::isPlain).toList();
        double[] ofGroup = new double[measures.size()];
        double[] ofAll = new double[measures.size()];
        BitSet found = new BitSet();
        for (int row = 0; row < marked.length(); row++) {
            if (marked.get(row) && (addsUp(measures, row, ofGroup) || addsUp(measures, row, ofAll))) {
                found.set(row);
                Arrays.fill(ofGroup, 0);
                continue;
            }
            for (int i = 0; i < measures.size(); i++) {
                double amount = measures.get(i).amount(row);
                ofGroup[i] += Double.isNaN(amount) ? 0 : amount;
                ofAll[i] += Double.isNaN(amount) ? 0 : amount;
            }
        }
        return found;
    }

    private static boolean addsUp(List<Measure> measures, int row, double[] sums) {
        int[] filled = IntStream.range(0, measures.size())
                .filter(i -> Math.abs(measures.get(i).amount(row)) > 0)
                .toArray();
        long equal = IntStream.of(filled)
                .filter(i -> Math.abs(sums[i] - measures.get(i).amount(row)) < 0.02)
                .count();
        return equal > 0 && 2 * equal >= filled.length;
    }
}

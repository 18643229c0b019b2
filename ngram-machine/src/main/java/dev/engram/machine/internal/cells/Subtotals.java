package dev.engram.machine.internal.cells;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the rows of totals within a table, which would count twice in a sum. Such a row says so, and half of its numbers add
 * up their columns: since the last such row, or from the top. The first row may add up those below it.
 */
final class Subtotals {
    private static final Pattern SAYS_SO = Pattern.compile(
            "(?i)\\b(?:(?:sub|sous|zwischen|gesamt)?(?:totaa?l[est]?|sum(?:m[ae])?)|gesamt|overall)\\b");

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
        found.set(
                0,
                found.get(0)
                        || (marked.get(0)
                                && addsUp(
                                        measures,
                                        0,
                                        below(measures, found, columns.get(0).rows()))));
        return found;
    }

    /** The sums of all rows but the first and some others. */
    private static double[] below(List<Measure> measures, BitSet leftOut, int rows) {
        BitSet rest = new BitSet();
        rest.set(1, rows);
        rest.andNot(leftOut);
        return measures.stream()
                .mapToDouble(measure -> rest.cardinality() > 1 ? measure.sum(rest) : Double.NaN)
                .toArray();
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

package dev.engram.ingest.internal.tables;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Parts a sheet that holds several tables. People also leave rows and columns empty within a table, so a gap alone parts nothing: what
 * follows it must differ.
 */
final class Regions {
    /** So many rows show what a column holds. */
    private static final int SAMPLE = 20;

    /** Some of a sheet's rows, from one on, with only some of their columns. */
    record Region(int top, List<List<String>> rows) {}

    private Regions() {}

    /** From top to bottom, and then from left to right. */
    static List<Region> of(List<List<String>> rows) {
        List<Region> regions = new ArrayList<>();
        int top = 0;
        Layout current = Layout.of(rows);
        for (int row = current.header() + 2; row < rows.size(); row++) {
            if (Layout.filled(rows.get(row - 1)) == 0
                    && Layout.filled(rows.get(row)) > 0
                    && row > current.header() + 2) {
                List<List<String>> above = rows.subList(current.header(), Math.min(row, current.header() + SAMPLE));
                int header = headerFrom(rows, row);
                if (header < rows.size() && begins(above, block(rows, header), header > row)) {
                    addSideBySide(top, rows.subList(top, row), regions);
                    top = row;
                    current = new Layout(header, rows.size());
                    row = header + 1;
                }
            }
        }
        addSideBySide(top, rows.subList(top, rows.size()), regions);
        return regions;
    }

    /** The first row with several cells, past any title. */
    private static int headerFrom(List<List<String>> rows, int from) {
        return IntStream.range(from, Math.min(rows.size(), from + 4))
                .filter(row -> Layout.filled(rows.get(row)) > 1)
                .findFirst()
                .orElse(rows.size());
    }

    private static List<List<String>> block(List<List<String>> rows, int from) {
        return rows.subList(from, rows.size()).stream()
                .limit(SAMPLE)
                .takeWhile(row -> Layout.filled(row) > 0)
                .toList();
    }

    /** Whether some rows are a table of their own, with a header that is not the one above. */
    private static boolean begins(List<List<String>> above, List<List<String>> below, boolean hasTitle) {
        List<String> header = below.get(0);
        if (below.size() < 2 || header.equals(above.get(0))) {
            return false;
        }
        boolean namesValues = false;
        for (int column = 0; column < header.size(); column++) {
            Header.Kind own = Header.Kind.of(header.get(column));
            Header.Kind earlier = Header.Kind.most(above.subList(1, above.size()), column);
            Header.Kind later = Header.Kind.most(below.subList(1, below.size()), column);
            if (own.isValue() && !Header.isYear(header.get(column))) {
                return false;
            }
            namesValues |= (own == Header.Kind.TEXT && (earlier.isValue() || later.isValue()))
                    || (own.isValue()
                            && Header.isYear(header.get(column))
                            && column < above.get(0).size()
                            && Header.isYear(above.get(0).get(column)));
        }
        BitSet wider = used(below);
        wider.andNot(used(above));
        return namesValues || !wider.isEmpty() || (hasTitle && !used(below).equals(used(above)));
    }

    /** Tables beside each other have an empty column between them, and differ in their heights or repeat a name. */
    private static void addSideBySide(int top, List<List<String>> rows, List<Region> regions) {
        BitSet used = used(rows);
        int start = 0;
        for (int gap = used.nextClearBit(Math.max(0, used.nextSetBit(0)));
                gap < used.length();
                gap = used.nextClearBit(used.nextSetBit(gap))) {
            List<List<String>> left = columns(rows, start, gap);
            List<List<String>> right = columns(rows, gap, used.nextClearBit(used.nextSetBit(gap)));
            if (areApart(left, right)) {
                regions.add(new Region(top, left));
                start = gap;
            }
        }
        regions.add(new Region(top, start == 0 ? rows : columns(rows, start, used.length())));
    }

    private static boolean areApart(List<List<String>> left, List<List<String>> right) {
        if (used(left).cardinality() < 2 || used(right).cardinality() < 2) {
            return false;
        }
        List<Integer> own = filledRows(left);
        List<Integer> other = filledRows(right);
        return own.size() > 1
                && other.size() > 1
                && (!own.get(0).equals(other.get(0))
                        || !own.get(own.size() - 1).equals(other.get(other.size() - 1))
                        || left.get(own.get(0)).stream()
                                .anyMatch(name ->
                                        !name.isEmpty() && right.get(own.get(0)).contains(name)));
    }

    private static List<Integer> filledRows(List<List<String>> rows) {
        return IntStream.range(0, rows.size())
                .filter(row -> Layout.filled(rows.get(row)) > 1)
                .boxed()
                .toList();
    }

    private static List<List<String>> columns(List<List<String>> rows, int from, int to) {
        return rows.stream()
                .map(row -> row.subList(Math.min(from, row.size()), Math.min(to, row.size())))
                .toList();
    }

    /** The columns that have a filled cell. */
    static BitSet used(List<List<String>> rows) {
        BitSet used = new BitSet();
        rows.forEach(row -> IntStream.range(0, row.size())
                .filter(i -> !row.get(i).isEmpty())
                .forEach(used::set));
        return used;
    }
}

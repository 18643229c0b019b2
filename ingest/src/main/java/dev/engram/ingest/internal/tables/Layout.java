package dev.engram.ingest.internal.tables;

import dev.engram.machine.internal.cells.Numbers;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the table stands in a sheet's rows. Above it there may be a title, and below it notes.
 *
 * @param header the number of the row with the columns' names
 * @param end that of the row after the table's last
 */
record Layout(int header, int end) {
    /** So many filled rows are looked at for the header. */
    private static final int TOP = 30;

    /** The header is the first row that is more than half filled, unless it is a title above a fuller one. */
    static Layout of(List<List<String>> rows) {
        List<Integer> top = IntStream.range(0, rows.size())
                .filter(i -> filled(rows.get(i)) > 0)
                .limit(TOP)
                .boxed()
                .toList();
        int width = top.stream().mapToInt(i -> filled(rows.get(i))).max().orElse(0);
        int header = rows.size();
        for (int i = 0; i < top.size() && header == rows.size(); i++) {
            int own = filled(rows.get(top.get(i)));
            if (2 * own > width && !(own < width && isATitle(rows, top, i, width))) {
                header = top.get(i);
            }
        }
        int end = rows.size();
        for (int i = rows.size() - 1; i > header + 1 && filled(rows.get(i)) <= (width > 1 ? 1 : 0); i--) {
            end = filled(rows.get(i)) == 0 ? i : end;
        }
        return new Layout(header, end);
    }

    static int filled(List<String> row) {
        return (int) row.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /**
     * Whether the first full row has no number, as a header has none. It must also come after an empty row, or else stand just
     * between a row that stops short, or names groups, and one with numbers.
     */
    private static boolean isATitle(List<List<String>> rows, List<Integer> top, int from, int width) {
        int full = top.stream()
                .skip(from)
                .filter(i -> filled(rows.get(i)) == width)
                .findFirst()
                .orElse(0);
        if (full == 0 || hasNumber(rows.get(full))) {
            return false;
        }
        List<String> row = rows.get(top.get(from));
        return filled(rows.get(full - 1)) == 0
                || ((full == top.get(from) + 1 || !row.subList(0, filled(row)).contains(""))
                        && full + 1 < rows.size()
                        && hasNumber(rows.get(full + 1))
                        && full - top.get(from) <= 2);
    }

    static boolean hasNumber(List<String> row) {
        return row.stream().anyMatch(Numbers::isWhole);
    }
}

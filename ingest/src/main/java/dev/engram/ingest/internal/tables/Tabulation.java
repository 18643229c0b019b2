package dev.engram.ingest.internal.tables;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Symbol;
import dev.engram.index.TableRow;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.text.Wording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the tables of one document, and numbers them. */
public final class Tabulation {
    private final Notation notation;
    private final Consumer<String> doubts;
    private int tables;

    /**
     * A row of a sheet that is kept.
     *
     * @param index its place among the rows that were given
     * @param text its cells as they were written
     * @param row null for a title or a note
     */
    public record Line(int index, String text, @Nullable TableRow row) {}

    /** @param doubts hears of each column that can be read in two ways */
    public Tabulation(Notation notation, Consumer<String> doubts) {
        this.notation = notation;
        this.doubts = doubts;
    }

    /** One that refuses a table with such a column, for where no one would see a notice. */
    public static Tabulation strict(Notation notation) {
        return new Tabulation(notation, doubt -> {
            throw new InvalidInputException(doubt);
        });
    }

    /**
     * The lines of a sheet. Empty rows, empty columns and repeats of the header are left out.
     *
     * @param semicolons whether the fields were parted by those, as they are where the comma is the decimal mark
     */
    public List<Line> read(List<List<String>> given, boolean semicolons) {
        List<List<String>> rows = cleaned(given);
        return lines(rows, Layout.of(rows), semicolons);
    }

    /** The same for rows of which the first is known to be the header. */
    public List<Line> readBelowHeader(List<List<String>> given) {
        return lines(cleaned(given), new Layout(0, given.size()), false);
    }

    private static List<List<String>> cleaned(List<List<String>> rows) {
        return rows.stream().map(row -> row.stream().map(Wording::of).toList()).toList();
    }

    private List<Line> lines(List<List<String>> rows, Layout layout, boolean semicolons) {
        List<List<String>> table = rows.subList(layout.header(), layout.end());
        BitSet used = new BitSet();
        table.forEach(row -> IntStream.range(0, row.size())
                .filter(i -> !row.get(i).isEmpty())
                .forEach(used::set));
        Limits.checkTable(table.size() - 1L, used.cardinality());
        UnaryOperator<List<String>> trimmed = row ->
                used.stream().mapToObj(i -> i < row.size() ? row.get(i) : "").toList();
        List<Integer> kept = IntStream.range(layout.header(), used.isEmpty() ? 0 : layout.end())
                .filter(i -> i == layout.header()
                        || (Layout.filled(rows.get(i)) > 0 && !rows.get(i).equals(table.get(0))))
                .boxed()
                .toList();
        List<Line> lines = new ArrayList<>();
        addRemarks(rows, 0, layout.header(), lines);
        if (!kept.isEmpty()) {
            List<List<String>> cells = kept.stream().map(rows::get).map(trimmed).toList();
            List<String> columns = names(cells.get(0));
            List<UnaryOperator<String>> rewritings =
                    new Rewriting(columns, cells.subList(1, cells.size()), notation, doubts).ofColumns(semicolons);
            tables++;
            for (int number = 0; number < kept.size(); number++) {
                List<String> written = cells.get(number);
                List<String> meant = number == 0
                        ? written
                        : IntStream.range(0, columns.size())
                                .mapToObj(i -> rewritings.get(i).apply(written.get(i)))
                                .toList();
                lines.add(new Line(
                        kept.get(number),
                        String.join(TableRow.GAP, written),
                        new TableRow(tables, number, columns, meant)));
            }
        }
        addRemarks(rows, layout.end(), rows.size(), lines);
        return lines;
    }

    private static void addRemarks(List<List<String>> rows, int from, int to, List<Line> lines) {
        for (int i = from; i < to; i++) {
            if (Layout.filled(rows.get(i)) > 0) {
                lines.add(new Line(i, String.join(" ", rows.get(i)).strip().replaceAll(" +", " "), null));
            }
        }
    }

    /** Each is its own: an empty one is called by its number, and a repeated one gets a number. */
    private static List<String> names(List<String> header) {
        Set<Symbol> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (String written : header) {
            String stem = written.isEmpty() ? "Column " + (names.size() + 1) : written;
            String name = stem;
            for (int copy = 2; !taken.add(Symbol.of(name)); copy++) {
                name = stem + " " + copy;
            }
            names.add(name);
        }
        return List.copyOf(names);
    }
}

package dev.engram.ingest.internal.tables;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.text.Allowance;
import dev.engram.ingest.internal.text.Outline;
import dev.engram.ingest.internal.text.Wording;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the tables of one document, and numbers them. */
public final class Tabulation {
    /** What a spreadsheet shows for a formula that failed, or in a column that is too narrow. */
    private static final Pattern ERROR = Pattern.compile("#[\\p{Lu}/0]{3,}[!?]|#N/A|#{3,}");

    private static final Pattern WIDE_DIGIT = Pattern.compile("[０-９]");

    /** In bytes of memory, with the copies that are made of each here. */
    private static final int ROW = 400;

    private static final int CELL = 24;
    private static final int CHARACTER = 4;

    private final Allowance allowance = new Allowance();
    private final Notation notation;
    private final Consumer<String> doubts;
    private final Consumer<String> notices;
    private int tables;

    /**
     * A row of a sheet that is kept.
     *
     * @param index its place among the rows that were given; -1 for a header that was not among them
     * @param text its cells as they were written
     * @param row null for a title or a note
     */
    public record Line(int index, String text, @Nullable TableRow row) {}

    /**
     * Types columns by a notation.
     *
     * @param doubts hears of each column that can be read in two ways
     * @param notices hears of what was not read as it may have been meant
     */
    public Tabulation(Notation notation, Consumer<String> doubts, Consumer<String> notices) {
        this.notices = notices;
        this.notation = notation;
        this.doubts = doubts;
    }

    /** One that refuses a table with such a column, for where no one would see a notice. */
    public static Tabulation strict(Notation notation) {
        return new Tabulation(
                notation,
                doubt -> {
                    throw new InvalidInputException(doubt);
                },
                notice -> {});
    }

    public void notice(String message) {
        notices.accept(message);
    }

    /** That of the whole document. */
    public Allowance allowance() {
        return allowance;
    }

    /** The lines of a sheet, which may hold several tables. Empty rows, empty columns and repeats of the header are left out. */
    public List<Line> read(List<List<String>> given, Dialect dialect) {
        List<Line> lines = new ArrayList<>();
        for (Regions.Region region : Regions.of(cleaned(given))) {
            lines(region.rows(), Layout.of(region.rows()), dialect)
                    .forEach(line -> lines.add(new Line(
                            line.index() < 0 ? line.index() : region.top() + line.index(), line.text(), line.row())));
        }
        return lines;
    }

    /** The same for rows that are known to be one table. */
    List<Line> readOne(List<List<String>> given, Dialect dialect) {
        List<List<String>> rows = cleaned(given);
        return lines(rows, Layout.of(rows), dialect);
    }

    /** The same for rows of which the first is known to be the header. */
    public List<Line> readBelowHeader(List<List<String>> given, Dialect dialect) {
        return lines(cleaned(given), new Layout(0, given.size()), dialect.withHeader());
    }

    /** A merged cell or a shared string is one string so far, and becomes one for each of its places. */
    private List<List<String>> cleaned(List<List<String>> rows) {
        for (List<String> row : rows) {
            allowance.spend(ROW
                    + row.stream()
                            .mapToLong(cell -> CELL + (long) CHARACTER * cell.length())
                            .sum());
        }
        return rows.stream().map(row -> row.stream().map(Wording::of).toList()).toList();
    }

    private List<Line> lines(List<List<String>> rows, Layout layout, Dialect dialect) {
        List<List<String>> table = rows.subList(layout.header(), layout.end());
        BitSet used = Regions.used(table);
        Limits.checkTable(table.size() - 1L, used.cardinality());
        allowance.spend((long) CELL * table.size() * used.cardinality());
        List<Integer> kept = IntStream.range(layout.header(), used.isEmpty() ? 0 : layout.end())
                .filter(i -> i == layout.header() || Layout.filled(rows.get(i)) > 0)
                .boxed()
                .toList();
        List<Line> lines = new ArrayList<>();
        if (kept.size() <= 1 && used.cardinality() <= 1) {
            addRemarks(rows, 0, rows.size(), lines);
            return lines;
        }
        UnaryOperator<List<String>> trimmed = row ->
                used.stream().mapToObj(i -> i < row.size() ? row.get(i) : "").toList();
        addRemarks(rows, 0, layout.header(), lines);
        boolean hasHeader = dialect.headed()
                || !Header.isMissing(
                        kept.stream().limit(20).map(rows::get).map(trimmed).toList());
        List<Integer> unrepeated = kept.stream()
                .filter(i -> i == layout.header() || !rows.get(i).equals(table.get(0)))
                .toList();
        List<Integer> places = hasHeader && 2 * unrepeated.size() > kept.size() ? unrepeated : kept;
        List<List<String>> cells = places.stream().map(rows::get).map(trimmed).toList();
        if (!hasHeader) {
            notices.accept("the table that starts with \"" + Outline.label(String.join(TableRow.GAP, cells.get(0)))
                    + "\" seems to have no header, so its columns are called Column 1 and so on");
        }
        addTable(
                places,
                cells,
                hasHeader ? Header.of(cells, dialect) : Header.numbered(used.cardinality()),
                dialect,
                lines);
        addRemarks(rows, layout.end(), rows.size(), lines);
        return lines;
    }

    /** @param places the index of each of the rows */
    private void addTable(
            List<Integer> places, List<List<String>> rows, Header header, Dialect dialect, List<Line> lines) {
        List<String> columns = header.names();
        List<List<String>> body = rows.stream()
                .skip(header.rows())
                .map(row -> row.stream().map(Tabulation::value).toList())
                .toList();
        List<UnaryOperator<String>> rewritings = new Rewriting(columns, body, dialect, notation, doubts).ofColumns();
        tables++;
        lines.add(new Line(
                header.rows() == 0 ? -1 : places.get(0),
                String.join(TableRow.GAP, header.cells()),
                new TableRow(tables, 0, columns, header.cells())));
        for (int number = 1; number <= body.size(); number++) {
            List<String> values = body.get(number - 1);
            List<String> meant = IntStream.range(0, columns.size())
                    .mapToObj(i -> rewritings.get(i).apply(values.get(i)))
                    .toList();
            int row = header.rows() + number - 1;
            lines.add(new Line(
                    places.get(row),
                    String.join(TableRow.GAP, rows.get(row)),
                    new TableRow(tables, number, columns, meant)));
        }
    }

    private static String value(String cell) {
        if (ERROR.matcher(cell).matches()) {
            return "";
        }
        return WIDE_DIGIT.matcher(cell).find() ? Normalizer.normalize(cell, Normalizer.Form.NFKC) : cell;
    }

    private static void addRemarks(List<List<String>> rows, int from, int to, List<Line> lines) {
        for (int i = from; i < to; i++) {
            if (Layout.filled(rows.get(i)) > 0) {
                lines.add(new Line(i, String.join(" ", rows.get(i)).strip().replaceAll(" +", " "), null));
            }
        }
    }
}

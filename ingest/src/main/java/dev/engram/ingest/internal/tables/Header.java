package dev.engram.ingest.internal.tables;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.cells.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The top of a table: a row of names, and perhaps a second row that divides them further or gives their units.
 *
 * @param names one for each column, no two alike
 * @param cells all that is written above each column
 * @param rows how many it takes up
 */
record Header(List<String> names, List<String> cells, int rows) {
    /** So many rows show whether a column holds numbers. */
    private static final int SAMPLE = 20;

    private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");

    /** What a cell holds. */
    enum Kind {
        EMPTY,
        TEXT,
        NUMBER,
        DATE;

        private static final Pattern IN_DIGITS = Pattern.compile("\\d{1,4}[-./]\\d\\d?[-./]\\d{2,4}\\b.*");
        private static final Pattern AMOUNT = Pattern.compile("[-+−(]?\\p{Sc}? ?-?\\d[\\d.,' ]*[%\\p{Sc}]?\\)?");

        static Kind of(String cell) {
            if (IN_DIGITS.matcher(cell).matches()) {
                return DATE;
            }
            return cell.isEmpty() ? EMPTY : AMOUNT.matcher(cell).matches() ? NUMBER : TEXT;
        }

        /** That of more than half of a column's filled cells, or else text. */
        static Kind most(List<List<String>> rows, int column) {
            List<Kind> kinds = rows.stream()
                    .limit(SAMPLE)
                    .map(row -> column < row.size() ? of(row.get(column)) : EMPTY)
                    .filter(kind -> kind != EMPTY)
                    .toList();
            return Stream.of(NUMBER, DATE)
                    .filter(kind -> 2 * Collections.frequency(kinds, kind) > kinds.size())
                    .findFirst()
                    .orElse(TEXT);
        }

        boolean isValue() {
            return this == NUMBER || this == DATE;
        }
    }

    static boolean isYear(String cell) {
        return YEAR.matcher(cell).matches();
    }

    /** Names for a table that has none. */
    static Header numbered(int columns) {
        List<String> names = distinct(Collections.nCopies(columns, ""));
        return new Header(names, names, 0);
    }

    /** Whether the first row is like those below it: it has numbers or dates wherever they have, and those head no series, as years do. */
    static boolean isMissing(List<List<String>> table) {
        List<String> first = table.get(0);
        List<List<String>> below = table.subList(1, table.size());
        int[] valued = IntStream.range(0, first.size())
                .filter(i -> Kind.most(below, i).isValue())
                .toArray();
        return valued.length > 0
                && !first.get(0).isEmpty()
                && !(valued.length > 2
                        && IntStream.range(0, valued.length)
                                .allMatch(i -> first.get(valued[i]).equals(Integer.toString(i + 1))))
                && IntStream.of(valued)
                        .allMatch(i -> Kind.of(first.get(i)) == Kind.most(below, i)
                                && isYear(first.get(i)) == isYear(below.get(0).get(i)))
                && !(rises(first, valued) && below.stream().limit(SAMPLE).noneMatch(row -> rises(row, valued)));
    }

    private static boolean rises(List<String> row, int[] columns) {
        return columns.length > 2
                && IntStream.range(1, columns.length)
                        .allMatch(i -> Numbers.find(row.get(columns[i]), 0) > Numbers.find(row.get(columns[i - 1]), 0));
    }

    /** @param table rows of one width */
    static Header of(List<List<String>> table, Dialect dialect) {
        List<String> first = table.get(0);
        if (table.size() > 2
                && divides(first, table.get(1))
                && (sharesAName(first, table.get(1))
                        || (dialect.merged()
                                && !Layout.hasNumber(table.get(1))
                                && (Layout.hasNumber(table.get(2))
                                        || (first.get(0) + table.get(1).get(0)).isEmpty())))) {
            List<String> both = joined(first, table.get(1));
            return new Header(distinct(both), both, 2);
        }
        return table.size() > 2 && areUnits(table.get(1), table.subList(2, Math.min(table.size(), 2 + SAMPLE)))
                ? new Header(distinct(first), joined(first, table.get(1)), 2)
                : new Header(distinct(first), first, 1);
    }

    static List<String> joined(List<String> upper, List<String> lower) {
        return IntStream.range(0, Math.max(upper.size(), lower.size()))
                .mapToObj(i -> Stream.of(upper, lower)
                        .filter(row -> i < row.size() && !row.get(i).isEmpty())
                        .map(row -> row.get(i))
                        .distinct()
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    /** Whether a merged cell spans both rows. */
    private static boolean sharesAName(List<String> upper, List<String> lower) {
        return IntStream.range(0, upper.size())
                .anyMatch(i -> !upper.get(i).isEmpty() && upper.get(i).equals(lower.get(i)));
    }

    /** Whether one spans columns that the lower row tells apart. */
    private static boolean divides(List<String> upper, List<String> lower) {
        return IntStream.range(1, upper.size())
                .anyMatch(i -> !upper.get(i).isEmpty()
                        && upper.get(i).equals(upper.get(i - 1))
                        && !lower.get(i).equals(lower.get(i - 1)));
    }

    /** Only words, and only above numbers, while a column that is otherwise full is empty. */
    private static boolean areUnits(List<String> row, List<List<String>> below) {
        return IntStream.range(0, row.size())
                        .allMatch(i -> row.get(i).isEmpty()
                                || (Double.isNaN(Numbers.find(row.get(i).replaceAll("(?<=\\p{L})\\d", ""), 0))
                                        && below.stream()
                                                .map(other -> other.get(i))
                                                .allMatch(Header::mayBeNumber)
                                        && below.stream()
                                                .anyMatch(other -> !other.get(i).isEmpty())))
                && IntStream.range(0, row.size())
                        .anyMatch(i -> row.get(i).isEmpty()
                                && below.stream()
                                        .noneMatch(other -> other.get(i).isEmpty()));
    }

    private static boolean mayBeNumber(String cell) {
        return cell.chars().noneMatch(Character::isLetter);
    }

    /** An empty name becomes its column's number, and a repeated one gets a number. */
    private static List<String> distinct(List<String> written) {
        Set<Symbol> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (String cell : written) {
            String stem = cell.isEmpty() ? "Column " + (names.size() + 1) : cell;
            String name = stem;
            for (int copy = 2; !taken.add(Symbol.of(name)); copy++) {
                name = stem + " " + copy;
            }
            names.add(name);
        }
        return List.copyOf(names);
    }
}

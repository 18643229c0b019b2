package dev.engram.ingest.internal.tables;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.cells.Numbers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

    /** @param table rows of one width */
    static Header of(List<List<String>> table, Dialect dialect) {
        List<String> first = table.get(0);
        if (table.size() > 2
                && divides(first, table.get(1))
                && (sharesAName(first, table.get(1))
                        || (dialect.merged() && !Layout.hasNumber(table.get(1)) && Layout.hasNumber(table.get(2))))) {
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

package dev.engram.ingest.internal.tables;

import dev.engram.ingest.Notation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles how each column of one table writes its dates or numbers: by what it shows itself, or else by what the user
 * has said, or else by what the other columns show.
 */
final class Rewriting {
    private final List<String> names;
    private final List<Optional<DateColumn>> dates = new ArrayList<>();
    private final List<Optional<NumberColumn>> numbers = new ArrayList<>();
    private final Set<Notation.Dates> orders = EnumSet.noneOf(Notation.Dates.class);
    private final Set<Notation.Decimal> marks = EnumSet.noneOf(Notation.Decimal.class);
    private final Dialect dialect;
    private final Notation notation;
    private final Consumer<String> doubts;

    Rewriting(
            List<String> names, List<List<String>> rows, Dialect dialect, Notation notation, Consumer<String> doubts) {
        this.dialect = dialect;
        this.names = names;
        this.notation = notation;
        this.doubts = doubts;
        for (int i = 0; i < names.size(); i++) {
            int column = i;
            List<String> filled = rows.stream()
                    .map(row -> row.get(column))
                    .filter(cell -> cell.chars().anyMatch(Character::isLetterOrDigit))
                    .toList();
            dates.add(DateColumn.of(filled));
            numbers.add(NumberColumn.of(filled, dialect.typed()));
            dates.get(i).ifPresent(found -> orders.addAll(found.shown()));
            numbers.get(i).ifPresent(found -> marks.addAll(found.shown()));
        }
    }

    /** For each column, what makes a cell readable alone. */
    List<UnaryOperator<String>> ofColumns() {
        return IntStream.range(0, names.size())
                .mapToObj(i -> dates.get(i)
                        .map(column -> ofDates(names.get(i), column))
                        .or(() -> numbers.get(i).map(column -> ofNumbers(names.get(i), column)))
                        .orElse(UnaryOperator.identity()))
                .toList();
    }

    private UnaryOperator<String> ofDates(String name, DateColumn column) {
        Notation.Dates order = Stream.of(only(column.shown()), notation.dates(), only(orders), column.customary())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (order == null) {
            doubts.accept(
                    "the dates of the column \"" + name + "\", such as " + column.example() + ", may have the day or"
                            + " the month first, and cannot be compared; give --dates dmy or --dates mdy (in a request, \"dates\")");
            return UnaryOperator.identity();
        }
        return cell -> DateColumn.rewrite(cell, order);
    }

    private UnaryOperator<String> ofNumbers(String name, NumberColumn column) {
        Optional<Notation.Decimal> known = Stream.of(only(column.shown()), notation.decimal(), only(marks))
                .filter(Objects::nonNull)
                .findFirst();
        if (known.isEmpty() && (dialect.semicolons() || marks.size() > 1)) {
            column.example()
                    .ifPresent(example -> doubts.accept("the numbers of the column \"" + name + "\", such as " + example
                            + ", may have a decimal comma, and without a flag are read with a decimal point; give --decimal comma or"
                            + " --decimal point (in a request, \"decimal\")"));
        }
        Notation.Decimal mark = known.orElse(Notation.Decimal.POINT);
        return cell -> dialect.typed().contains(cell) ? cell : column.rewrite(cell, mark);
    }

    private static <T> @Nullable T only(Set<T> choices) {
        return choices.size() == 1 ? choices.iterator().next() : null;
    }
}

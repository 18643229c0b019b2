package dev.engram.machine.internal.cells;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The currencies or units of a column's amounts. Nothing is converted, so amounts of different ones cannot be added or compared. */
public final class Units {
    private static final Pattern AMOUNT = Pattern.compile(
            "[-+−]?(?:(\\p{Lu}{0,2}\\p{Sc}|\\p{Lu}{3}(?= )) ?)?-?\\d[\\d.,]*(?: ?(?i:k|m|bn|million|billion)(?= |$))?(?: ?(\\p{Sc}|\\p{Lu}{3}|(?i:[mk]?g|lbs?|oz|[mck]?m|mi|ft|m?l|[kmgt]b|ms|s|min|h|hours?|days?|weeks?|months?|years?)))?");

    private static final Pattern OF_CURRENCIES = Pattern.compile("(?i)currency(?:[ _]?code)?|ccy");
    private static final Pattern OF_MONEY =
            Pattern.compile("(?i)price|amount|cost|total|fee|revenue|salary|value|balance|sum|paid");

    private final Column column;
    private final List<String> byValue;

    private Units(Column column, List<String> byValue) {
        this.column = column;
        this.byValue = byValue;
    }

    /** Those that the cells have themselves, or else for money those of a column that names currencies. */
    static Units of(Column column, List<Column> all) {
        List<String> own = column.values().stream().map(Units::of).toList();
        return own.stream().allMatch(String::isEmpty)
                        && OF_MONEY.matcher(column.name()).find()
                ? all.stream()
                        .filter(other -> OF_CURRENCIES.matcher(other.name()).matches())
                        .findFirst()
                        .map(other -> new Units(other, other.values()))
                        .orElseGet(() -> new Units(column, List.of()))
                : new Units(column, own.stream().allMatch(String::isEmpty) ? List.of() : own);
    }

    /** Those that some rows have. */
    public SortedSet<String> among(BitSet rows) {
        SortedSet<String> units = new TreeSet<>();
        if (!byValue.isEmpty()) {
            rows.stream().filter(row -> !column.isBlank(row)).forEach(row -> units.add(byValue.get(column.value(row))));
        }
        units.remove("");
        return units;
    }

    private static String of(String cell) {
        Matcher amount = AMOUNT.matcher(cell);
        if (cell.length() > Numbers.LOOKED_AT || !amount.matches()) {
            return "";
        }
        String after = Objects.toString(amount.group(2), cell.matches(".*\\d ?m") ? "m" : "");
        return amount.group(1) != null ? amount.group(1) : after.replaceFirst("(?<=\\p{Ll}{2})s$", "");
    }
}

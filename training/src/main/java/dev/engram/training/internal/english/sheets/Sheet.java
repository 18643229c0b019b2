package dev.engram.training.internal.english.sheets;

import static java.util.Objects.requireNonNull;

import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.Resource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A generated sheet.
 *
 * @param nouns for a row, each as one/many
 * @param key the column that names a row
 * @param others the rest of its columns
 */
record Sheet(String file, List<String> nouns, Column key, List<Column> others) {
    /** @param line of sheets.txt */
    static Sheet draw(List<String> line, Map<String, Field> fields, Cells cells, Dice dice) {
        UnaryOperator<String> style = dice.pick(List.<UnaryOperator<String>>of(
                header -> header,
                header -> header,
                header -> header,
                header -> header.toLowerCase(Locale.ROOT)
                        .replace("%", "pct")
                        .replace("#", "no")
                        .replaceAll("[().?]", "")
                        .replace(' ', '_'),
                header -> header.charAt(0) + header.substring(1).toLowerCase(Locale.ROOT),
                header -> header.replaceAll(" (?=\\p{L})", "")));
        Field naming = requireNonNull(fields.get(line.get(2)));
        Column key = cells.fill(
                naming,
                style.apply(dice.pick(naming.headers())),
                6 + dice.random().nextInt(18),
                true);
        List<String> names = new ArrayList<>(Resource.split(line.get(3), ","));
        for (int kept = 3 + dice.random().nextInt(5); names.size() > kept; ) {
            names.remove(dice.random().nextInt(names.size()));
        }
        Set<String> taken = new HashSet<>(Set.of(key.spoken()));
        List<Column> others = names.stream()
                .map(name -> requireNonNull(fields.get(name)))
                .map(field -> cells.fill(
                        field, style.apply(header(field, dice)), key.cells().size(), false))
                .filter(column -> taken.add(column.spoken()))
                .toList();
        String file = dice.pick(Resource.split(line.get(0), ",")).replace(" ", dice.any("_", "-"))
                + dice.any("", "", "", "_2025", "-q3");
        return new Sheet(file + ".csv", Resource.split(line.get(1), ","), key, others);
    }

    private static String header(Field field, Dice dice) {
        return dice.pick(field.headers())
                + (field.kind() == Field.Kind.MONEY && dice.chance(0.2)
                        ? dice.any(" (USD)", " (EUR)", " ($)", " GBP")
                        : "");
    }

    int rows() {
        return key.cells().size();
    }

    /** An identifier stands before the name. */
    String csv() {
        List<Column> columns = new ArrayList<>(others);
        columns.add(others.get(0).kind() == Field.Kind.CODE ? 1 : 0, key);
        return IntStream.range(-1, rows())
                .mapToObj(row -> columns.stream()
                        .map(column -> '"'
                                + (row < 0 ? column.header() : column.cells().get(row))
                                + '"')
                        .collect(Collectors.joining(",", "", "\n")))
                .collect(Collectors.joining());
    }
}

package dev.engram.training.internal.english.sheets;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A generated column.
 *
 * @param amounts for each row, its number or its day; empty if it has neither
 */
record Column(Field field, String header, List<String> cells, List<Double> amounts) {
    Field.Kind kind() {
        return field.kind();
    }

    boolean repeats() {
        return Set.copyOf(cells).size() < cells.size();
    }

    /** The header as it is said. */
    String spoken() {
        return header.replaceAll("(?<=[a-z])(?=[A-Z])|_", " ")
                .replaceAll(" ?\\(.*\\)|[%#?.]", "")
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}

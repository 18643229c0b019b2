package dev.engram.training.internal.english.sheets;

import dev.engram.training.internal.english.Resource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A kind of column, as columns.txt describes it.
 *
 * @param synonyms what a question may call it besides its header
 * @param wordings by what they are for
 */
record Field(
        Kind kind,
        List<String> headers,
        List<String> synonyms,
        List<String> values,
        Map<String, List<String>> wordings) {
    enum Kind {
        PERSON,
        TEXT,
        /** Its values stand in their order. */
        SERIES,
        /** Its values are the starts of identifiers. */
        CODE,
        LABEL,
        /** A label that can stand before a noun. */
        STATE,
        /** Yes or no. */
        FLAG,
        DATE,
        MONEY,
        NUMBER,
        SCORE,
        PERCENT;

        boolean isAmount() {
            return this == MONEY || this == NUMBER || this == SCORE || this == PERCENT;
        }
    }

    static Map<String, Field> readAll() {
        return Resource.lines("sheets/columns.txt")
                .collect(Collectors.toMap(
                        line -> line.get(0),
                        line -> new Field(
                                Kind.valueOf(line.get(1).toUpperCase(Locale.ROOT)),
                                Resource.split(line.get(2), ","),
                                Resource.split(line.get(3), ","),
                                Stream.of(line.get(4).split(",", -1))
                                        .map(String::stripLeading)
                                        .toList(),
                                Resource.split(line.get(5), ";").stream()
                                        .map(use -> Resource.split(use, ":"))
                                        .collect(Collectors.toMap(
                                                use -> use.get(0), use -> Resource.split(use.get(1), ","))))));
    }

    List<String> wordings(String use) {
        return wordings.getOrDefault(use, List.of());
    }
}

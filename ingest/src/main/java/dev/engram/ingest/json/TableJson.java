package dev.engram.ingest.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.tables.Delimited;
import dev.engram.ingest.internal.tables.Dialect;
import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A document's "table": the text of a CSV or TSV file, a list of rows with the header first, or a list of objects. */
final class TableJson {
    private static final String FORM =
            "\"table\" must be CSV text, a list of rows with the header first, or a list of objects, whose cells are plain values";

    /** A number with an exponent is written out, unless that is larger than this. */
    private static final int MOST_ZEROS = 30;

    static final Set<String> FIELDS = Set.of("table", "dates", "decimal");

    private TableJson() {}

    /** Beside a text or facts, a "table" of one line is only a name, such as that of the database table they came from. */
    static boolean isIn(JsonFields document) {
        JsonNode table = document.object().path("table");
        boolean isName = table.isTextual()
                && table.textValue().lines().count() < 2
                && Stream.of("text", "facts", "subject").anyMatch(document::has);
        return document.has("table") && !isName;
    }

    static Article read(JsonFields document) {
        JsonNode table = document.object().get("table");
        Tabulation tabulation = Tabulation.strict(Notation.parse(document.text("dates"), document.text("decimal")));
        if (table.isTextual()) {
            return Delimited.read(table.textValue(), tabulation);
        }
        boolean ofObjects = table.path(0).isObject();
        if (!table.isArray() || table.valueStream().anyMatch(row -> ofObjects ? !row.isObject() : !row.isArray())) {
            throw new InvalidInputException(FORM);
        }
        Dialect dialect = new Dialect(
                false,
                table.valueStream()
                        .flatMap(JsonNode::valueStream)
                        .filter(JsonNode::isFloatingPointNumber)
                        .map(TableJson::cell)
                        .collect(Collectors.toSet()));
        List<Tabulation.Line> lines = ofObjects
                ? tabulation.readBelowHeader(ofObjects(table), dialect)
                : tabulation.read(
                        table.valueStream()
                                .map(row ->
                                        row.valueStream().map(TableJson::cell).toList())
                                .toList(),
                        dialect);
        return new SheetText().add(null, lines).article();
    }

    private static List<List<String>> ofObjects(JsonNode objects) {
        List<String> names = objects.valueStream()
                .flatMap(JsonNode::propertyStream)
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
        Limits.checkTable(objects.size(), names.size());
        return Stream.concat(
                        Stream.of(names),
                        objects.valueStream()
                                .map(row -> names.stream()
                                        .map(name -> cell(row.path(name)))
                                        .toList()))
                .toList();
    }

    private static String cell(JsonNode value) {
        if (value.isContainerNode()) {
            throw new InvalidInputException(FORM);
        }
        if (value.isBigDecimal() && Math.abs((long) value.decimalValue().scale()) <= MOST_ZEROS) {
            return value.decimalValue().toPlainString();
        }
        return value.isNull() ? "" : value.asText();
    }
}

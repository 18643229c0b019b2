package dev.engram.ingest.internal.files;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Tuple;
import dev.engram.ingest.internal.text.Fields;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads a triple from each line of one input. Its header, or else its first triple, settles what parts the fields: bars,
 * tabs, commas or semicolons.
 */
final class TripleLines {
    private static final List<String> HEADER = List.of("subject", "relation", "object");
    private static final String BAR = "|";
    private static final List<String> DELIMITERS = List.of(BAR, "\t", ",", ";");

    /** A header may stand below so many lines of a title. */
    private static final int TITLE_LINES = 10;

    private boolean inTitle;
    private @Nullable Layout layout;

    /** Whether the lines just refused have left a quote open, as a cell with a line break does. */
    private boolean inQuote;

    /** @param columns those of the subject, the relation and the object */
    private record Layout(String delimiter, List<Integer> columns, int width) {}

    /** @param start the input's first lines, if they can be read ahead */
    TripleLines(String start) {
        this.inTitle = hasHeader(start);
    }

    static boolean hasHeader(String start) {
        return start.lines().limit(TITLE_LINES).anyMatch(line -> header(line) != null);
    }

    static boolean startsWithBars(String line) {
        List<String> fields = fields(line, BAR);
        return fields.size() >= 3 && !fields.subList(0, 3).contains("");
    }

    /** Null for a title, a header or an empty row. */
    @Nullable
    Tuple read(String line) {
        Layout header = header(line);
        if (header != null || inTitle) {
            layout = header;
            inTitle = header == null;
            return null;
        }
        if (layout == null) {
            layout = DELIMITERS.stream()
                    .map(delimiter -> new Layout(delimiter, List.of(0, 1, 2), 3))
                    .filter(guess -> triple(fields(line, guess.delimiter()), guess) != null)
                    .findFirst()
                    .orElseThrow(() -> malformed(BAR));
        }
        List<String> fields = fields(line, layout.delimiter());
        boolean oddQuotes = line.chars().filter(character -> character == '"').count() % 2 == 1;
        Tuple triple = inQuote && oddQuotes ? null : triple(fields, layout);
        if (triple == null && (fields.isEmpty() || !String.join("", fields).isEmpty())) {
            inQuote ^= oddQuotes;
            throw malformed(layout.delimiter());
        }
        inQuote = false;
        return triple;
    }

    private static @Nullable Tuple triple(List<String> fields, Layout layout) {
        List<String> own = layout.columns().stream()
                .map(column -> column < fields.size() ? fields.get(column) : "")
                .toList();
        boolean fits = fields.stream().skip(layout.width()).allMatch(String::isEmpty);
        return fits && !own.contains("") ? Tuple.of(own.get(0), own.get(1), own.get(2)) : null;
    }

    private static @Nullable Layout header(String line) {
        String lower = line.toLowerCase(Locale.ROOT);
        for (String delimiter : lower.contains(HEADER.get(1)) ? DELIMITERS : List.<String>of()) {
            List<String> names = fields(lower, delimiter);
            if (names.containsAll(HEADER)) {
                return new Layout(delimiter, HEADER.stream().map(names::indexOf).toList(), names.size());
            }
        }
        return null;
    }

    /** None if a quote is not closed. Between bars, as MetaQA has them, a lone quote is plain text. */
    private static List<String> fields(String line, String delimiter) {
        if (delimiter.equals(BAR)) {
            return Stream.of(line.split("\\|", -1))
                    .map(field -> Fields.unquoted(field.strip()))
                    .toList();
        }
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.stream().flatMap(CSVRecord::stream).map(String::strip).toList();
        } catch (IOException | UncheckedIOException unclosed) {
            return List.of();
        }
    }

    private static InvalidInputException malformed(String delimiter) {
        return new InvalidInputException("expected " + String.join(delimiter.replace("\t", "<TAB>"), HEADER)
                + (delimiter.equals(BAR)
                        ? "; for other text, give --format text"
                        : " on one line, with quotes around a field that has the delimiter"));
    }
}

package dev.engram.ingest.internal.tables;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.ingest.internal.text.Allowance;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Fields;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads CSV and TSV. */
public final class Delimited {
    private static final List<String> DELIMITERS = List.of("\t", ";", ",", "|");

    /** So many rows decide which of them it is. */
    private static final int SAMPLE = 50;

    /** Excel writes this line, and obeys it. */
    private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\t]*\\R");

    /** What is left around a table that was copied from a chat or a Markdown page. */
    private static final Pattern FENCE = Pattern.compile("(?m)\\A```\\w*\\R|^```\\s*\\z");

    private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+(?:,\\d+)?(?: ?[%\\p{Sc}])?");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\ntr])");

    /** In bytes of memory, for a field or a row. */
    private static final int STRING = 56;

    private Delimited() {}

    public static Article read(String whole, Tabulation tabulation) {
        Matcher declaration = DECLARATION.matcher(whole).region(whole.startsWith("\uFEFF") ? 1 : 0, whole.length());
        boolean declared = declaration.lookingAt();
        String text = FENCE.matcher(whole.substring(declared ? declaration.end() : declaration.regionStart()))
                .replaceAll("");
        String delimiter =
                declared && DELIMITERS.contains(declaration.group(1)) ? declaration.group(1) : delimiter(text);
        Allowance allowance = tabulation.allowance();
        List<List<String>> rows =
                delimiter.equals("\t") ? tabbed(text, allowance) : rows(text, format(delimiter), allowance);
        return new SheetText()
                .add(null, tabulation.read(rows, new Dialect(delimiter.equals(";"), Set.of())))
                .article();
    }

    /** The one that gives the most rows one width. With decimal commas, the header is one more for the semicolon. */
    private static String delimiter(String text) {
        if (isOneColumnOfNumbers(text)) {
            return ";";
        }
        String best = ",";
        long most = 0;
        for (String delimiter : DELIMITERS) {
            List<Integer> widths = new ArrayList<>();
            CSVFormat lenient = format(delimiter)
                    .builder()
                    .setLenientEof(true)
                    .setIgnoreEmptyLines(true)
                    .get();
            try (CSVParser parser = CSVParser.parse(delimiter.equals("\t") ? text.replace('"', ' ') : text, lenient)) {
                parser.stream().limit(SAMPLE).forEach(row -> widths.add(row.size()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            long alike = widths.stream()
                    .filter(width -> width > 1)
                    .mapToLong(width -> Collections.frequency(widths, width))
                    .max()
                    .orElse(0);
            if (alike > most && 3 * alike > widths.size()) {
                best = delimiter;
                most = alike;
            }
        }
        return best;
    }

    /** With one name above them, their commas are not between fields. */
    private static boolean isOneColumnOfNumbers(String text) {
        List<String> lines =
                text.lines().filter(line -> !line.isBlank()).limit(SAMPLE).toList();
        return lines.stream().limit(1).allMatch(name -> DELIMITERS.stream().noneMatch(name::contains))
                && lines.stream().skip(1).allMatch(NUMBER.asMatchPredicate())
                && lines.stream().anyMatch(line -> line.contains(","));
    }

    /** A spreadsheet quotes the fields that need it. A database leaves quotes as they are, and writes a line break as \n. */
    private static List<List<String>> tabbed(String text, Allowance allowance) {
        CSVFormat unquoted = CSVFormat.DEFAULT
                .builder()
                .setDelimiter('\t')
                .setQuote(null)
                .setIgnoreEmptyLines(false)
                .get();
        List<List<String>> plain = rows(text, unquoted, allowance);
        boolean even = plain.stream()
                                .filter(row -> row.size() > 1)
                                .map(List::size)
                                .distinct()
                                .count()
                        == 1
                && plain.stream().noneMatch(row -> row.size() == 1 && row.get(0).contains("\""));
        if (!even) {
            return rows(text, format("\t"), allowance);
        }
        boolean escaped =
                text.contains("\\") && !ESCAPE.matcher(text).replaceAll("").contains("\\");
        UnaryOperator<String> unescape = field -> escaped
                ? ESCAPE.matcher(field).replaceAll(escape -> escape.group(1).equals("\\") ? "\\\\" : " ")
                : field;
        return plain.stream()
                .map(row -> row.stream().map(Fields::unquoted).map(unescape).toList())
                .toList();
    }

    private static CSVFormat format(String delimiter) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(!delimiter.equals("\t"))
                .setTrailingData(true)
                .get();
    }

    private static List<List<String>> rows(String text, CSVFormat format, Allowance allowance) {
        List<List<String>> rows = new ArrayList<>();
        long cells = 0;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord row : parser) {
                rows.add(row.toList());
                cells += row.size();
                allowance.spend(STRING * (row.size() + 1L));
                // Empty rows and columns are dropped later, so there is room for some.
                Limits.checkTable(cells / 2, 1);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new InvalidInputException("a quote that opens in row " + (rows.size() + 1)
                    + " is never closed; the file may have been cut short");
        }
        return rows;
    }
}

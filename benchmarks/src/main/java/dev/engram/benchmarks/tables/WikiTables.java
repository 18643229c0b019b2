package dev.engram.benchmarks.tables;

import dev.engram.benchmarks.DataFolder;
import dev.engram.machine.internal.cells.Denotation;
import dev.engram.training.internal.pairs.Example;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The data set WikiTableQuestions. */
public record WikiTables(DataFolder data) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern DATE = Pattern.compile("(\\d+|xx|xxxx)-(\\d\\d?|xx)-(\\d\\d?|xx)");

    /** A test question. */
    record Posed(String question, String table, List<Item> expected) {
        /** By the data set's own rule, which is stricter than {@code eval}'s: only digits are taken for a number. */
        boolean isAnsweredBy(List<String> answers) {
            List<Item> given =
                    answers.stream().map(answer -> Item.of(answer, answer)).toList();
            return Item.count(given) == Item.count(expected)
                    && expected.stream().allMatch(item -> given.stream().anyMatch(item::matches));
        }
    }

    /** @param value a number, or a date, or else the text again */
    record Item(String text, Object value) {
        static Item of(String written, String canonical) {
            String text = Denotation.of(written).text();
            String plain = canonical.replaceFirst("^(\\d+)-xx-xx$", "$1");
            return new Item(
                    text,
                    NUMBER.matcher(plain).matches()
                            ? Double.valueOf(plain)
                            : DATE.matcher(plain).matches() ? plain : text);
        }

        static long count(List<Item> items) {
            return items.stream().map(Item::value).distinct().count();
        }

        boolean matches(Item other) {
            return text.equals(other.text)
                    || value.equals(other.value)
                    || (value instanceof Double own
                            && other.value instanceof Double theirs
                            && Math.abs(own - theirs) < 1e-6);
        }
    }

    public Path tables() {
        return data.folder().resolve("wikitablequestions/csv");
    }

    public List<Example> training() {
        return rows("data/training.tsv")
                .map(row -> new Example(row[1], items(row[3]), List.of(), List.of(), table(row[2])))
                .toList();
    }

    List<Posed> test() {
        return rows("tagged/pristine-unseen-tables.tagged")
                .map(row -> new Posed(
                        row[1],
                        table(row[2]),
                        IntStream.range(0, items(row[3]).size())
                                .mapToObj(i -> Item.of(
                                        items(row[3]).get(i), items(row[9]).get(i)))
                                .toList()))
                .toList();
    }

    private Stream<String[]> rows(String file) {
        return data.lines("wikitablequestions/" + file).stream().skip(1).map(line -> line.split("\t", -1));
    }

    private static String table(String context) {
        return context.replaceFirst("^csv/", "").replaceFirst("csv$", "tsv");
    }

    private static List<String> items(String field) {
        return Stream.of(field.split("\\|", -1))
                .map(item -> item.replace("\\n", " ").replace("\\p", "|").replace("\\\\", "\\"))
                .toList();
    }
}

package dev.engram.machine.internal.plan.tables;

import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Measure;
import dev.engram.machine.internal.cells.Spelling;
import dev.engram.machine.internal.layers.Sense;
import dev.engram.machine.internal.layers.WordVectors;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** What is known of a column apart from any question: what its name means, and what kind of cells it has. */
public final class Heading {
    static final int TRAITS = 12 + FeatureRow.OF_MEASURE;

    /** Words are looked for in a column of numbers or dates only if it has fewer values. */
    private static final int MOST_SEARCHED = 1000;

    /** A column with more different labels is not one of categories. */
    private static final int MOST_LABELS = 30;

    private static final int SAMPLE = 8;
    private static final int LONGEST_NAME = 10;
    private static final Pattern HUMP = Pattern.compile("(?<=\\p{Ll}{2})(?=\\p{Lu})");

    final Column column;
    public final List<String> words;
    final List<String> keys;
    final float[] meaning;

    /** The mean vector of the words of its first values. */
    final float[] contents = new float[WordVectors.WIDTH];

    /** The first words of its cells, if there are few that differ: "W" and "L", or "Paid" and "Open". */
    public final List<String> labels;

    final boolean repeats;
    final boolean hasBlanks;
    final List<Measure> measures;
    final float[] traits;

    Heading(Grid grid, Column column, float[] meaning) {
        this.column = column;
        this.words = words(column.name());
        this.keys = words.stream().map(Spelling::key).toList();
        this.meaning = meaning;
        int rows = grid.body().cardinality();
        int filled =
                (int) grid.body().stream().filter(row -> !column.isBlank(row)).count();
        this.repeats = column.values().size() < filled;
        this.hasBlanks = filled < rows && filled > 0;
        Measure measure = column.measure();
        boolean second =
                measure.isUsable() && !measure.isPlain() && column.second().isUsable();
        this.measures = second ? List.of(measure, column.second()) : measure.isUsable() ? List.of(measure) : List.of();
        this.labels = measure.isPlain() || measure.isDate() ? List.of() : labels(column, filled);
        List<String> sample = column.values().stream().limit(SAMPLE).toList();
        sample.stream().flatMap(value -> words(value).stream()).forEach(word -> WordVectors.add(word, 1, contents, 0));
        Sense.unit(contents);
        this.traits = new FeatureRow(TRAITS)
                .add(column.index() == 0)
                .add(column.index() == grid.columns().size() - 1)
                .add((double) column.index() / grid.columns().size())
                .add(!measure.isUsable()
                        && grid.columns().stream()
                                .limit(column.index())
                                .allMatch(other -> other.measure().isUsable()))
                .add(column.values().size() / (rows + 1.0))
                .add(repeats)
                .add(column.values().size() <= 3)
                .add(1 - filled / (rows + 1e-9))
                .add(second)
                .add(Math.log1p(mean(sample, value -> words(value).size())) / 2)
                .add(mean(sample, value -> value.matches("\\p{Lu}[\\p{L}.'-]* \\p{Lu}[\\p{L}'-]+") ? 1 : 0))
                .add(mean(sample, value -> value.matches("(?s).*[%\\p{Sc}].*") ? 1 : 0))
                .add(FeatureRow.of(measure, grid.body()))
                .toArray();
    }

    /** In lower case. A name such as unitPrice is two. */
    static List<String> words(String name) {
        return Word.keys(Spelling.split(HUMP.matcher(name).replaceAll(" "))).stream()
                .limit(LONGEST_NAME)
                .toList();
    }

    boolean isSearched() {
        Measure measure = column.measure();
        return !measure.isPlain() && (!measure.isDate() || column.values().size() < MOST_SEARCHED);
    }

    private static List<String> labels(Column column, int filled) {
        Set<String> labels = new LinkedHashSet<>();
        for (int i = 0; i < column.values().size() && labels.size() <= MOST_LABELS; i++) {
            String value = column.values().get(i);
            List<Word> words = Spelling.split(value);
            if (!words.isEmpty() && Spelling.isLetters(words.get(0).symbol().text())) {
                boolean brief = words.size() <= 2
                        && Spelling.isLetters(
                                words.get(words.size() - 1).symbol().text());
                labels.add(brief ? value : words.get(0).symbol().text());
            }
        }
        return labels.size() <= MOST_LABELS && labels.size() < filled ? List.copyOf(labels) : List.of();
    }

    private static double mean(List<String> values, ToDoubleFunction<String> measure) {
        return values.stream().mapToDouble(measure).average().orElse(0);
    }
}

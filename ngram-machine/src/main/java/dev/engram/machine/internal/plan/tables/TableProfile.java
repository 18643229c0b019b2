package dev.engram.machine.internal.plan.tables;

import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableName;
import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Measure;
import dev.engram.machine.internal.cells.Spelling;
import dev.engram.machine.internal.layers.Sense;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is known of a table apart from any question. It is worked out once, and is safe for many threads. */
public final class TableProfile {
    final Grid grid;
    public final List<Heading> headings;

    /** The keys of the words of its file's name, its title and its heading. */
    final Set<String> topic;

    final float[] topicMeaning;

    /** The {@linkplain FeatureRow#trend trend} of its first column of dates or years. */
    final double chronology;

    private final Map<Measure, float[]> traits = new HashMap<>();

    private TableProfile(Grid grid) {
        this.grid = grid;
        StoredTable table = grid.stored();
        List<String> about = Stream.of(
                        TableName.stem(table.name().document()),
                        table.title(),
                        table.name().heading())
                .filter(Objects::nonNull)
                .flatMap(text -> Heading.words(text).stream())
                .filter(Spelling::isLetters)
                .distinct()
                .toList();
        List<Sense> senses = Sense.ofEach(Stream.concat(table.columns().stream().map(Heading::words), Stream.of(about))
                .toList());
        this.topic = about.stream().map(Spelling::key).collect(Collectors.toSet());
        this.topicMeaning = senses.get(senses.size() - 1).whole();
        this.headings = grid.columns().stream()
                .map(column ->
                        new Heading(grid, column, senses.get(column.index()).whole()))
                .toList();
        headings.forEach(heading ->
                heading.measures.forEach(measure -> traits.put(measure, FeatureRow.of(measure, grid.body()))));
        this.chronology = grid.columns().stream()
                .map(Column::measure)
                .filter(measure -> FeatureRow.isTime(measure, grid.body()))
                .findFirst()
                .map(measure -> FeatureRow.trend(measure, grid.body()))
                .orElse(0.0);
    }

    static TableProfile of(StoredTable table) {
        Grid grid = Grid.of(table);
        return table.derived(TableProfile.class, unused -> new TableProfile(grid));
    }

    float[] traits(Measure measure) {
        return traits.getOrDefault(measure, new float[FeatureRow.OF_MEASURE]);
    }
}

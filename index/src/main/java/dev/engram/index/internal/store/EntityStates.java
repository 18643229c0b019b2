package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.engram.index.Fact;
import dev.engram.index.Limits;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.TableRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What holds of some entities of one collection, after their records have been applied in order: a row for each, and a column for each field. */
final class EntityStates {
    /** A column. It is only as long as its last filled row. */
    static final class Field {
        final String path;
        boolean isList;
        private final List<String> cells = new ArrayList<>();
        private final List<@Nullable Row> sources = new ArrayList<>();
        private final List<Field> overlapping = new ArrayList<>();

        Field(String path) {
            this.path = path;
        }

        String cell(int row) {
            return row < cells.size() ? cells.get(row) : "";
        }

        private void set(int row, String cell, Row source) {
            while (!cell.isEmpty() && cells.size() <= row) {
                cells.add("");
                sources.add(null);
            }
            if (row < cells.size()) {
                cells.set(row, cell);
                sources.set(row, source);
            }
        }
    }

    /** A column with more different cells than this is one of names or numbers, and seldom repeats any. */
    private static final int SHARED_CELLS = 1 << 18;

    final String collection;

    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Map<String, Integer> rows = new HashMap<>();
    private final List<String> entities = new ArrayList<>();
    private final List<Row> newest = new ArrayList<>();
    private final Map<String, String> shared = new HashMap<>();

    EntityStates(String collection) {
        this.collection = collection;
    }

    /** The oldest comes first. Fields past the limit of a table's columns are left out. */
    void apply(Row source, TableRow record) {
        EntityVersion version = Records.version(record);
        int row = rows.computeIfAbsent(version.entity(), first -> entities.size());
        if (row == entities.size()) {
            entities.add(version.entity());
            newest.add(source);
        }
        newest.set(row, source);
        List<@Nullable Field> stated = new ArrayList<>();
        for (String column : record.columns()) {
            Field field = field(column);
            stated.add(field);
            if (field != null) {
                field.overlapping.forEach(other -> other.set(row, "", source));
            }
        }
        if (version.whole()) {
            fields.values().forEach(field -> field.set(row, "", source));
        }
        for (int i = 0; i < stated.size(); i++) {
            Field field = stated.get(i);
            String cell = record.cells().get(i);
            if (field != null && !cell.isEmpty()) {
                String before = field.cell(row);
                field.isList |= !before.isEmpty();
                field.set(row, share(before.isEmpty() ? cell : before + TableRow.GAP + cell), source);
            }
        }
    }

    /** A field that was only ever null is left out where it has fields inside it. */
    List<Field> fields() {
        return fields.values().stream()
                .filter(field ->
                        !field.cells.isEmpty() || field.overlapping.stream().allMatch(other -> other.cells.isEmpty()))
                .toList();
    }

    int rows() {
        return entities.size();
    }

    String entity(int row) {
        return entities.get(row);
    }

    /** -1 if there is none. */
    int rowOf(String entity) {
        return rows.getOrDefault(entity, -1);
    }

    /** A cell as a fact of the record that last stated it. Without a field, the key as one of the newest. */
    StoredFact fact(int row, @Nullable Field field) {
        Row source = requireNonNullElse(
                field != null && row < field.sources.size() ? field.sources.get(row) : null, newest.get(row));
        Tuple tuple = field == null
                ? Tuple.of(entity(row), "in", collection)
                : Tuple.of(entity(row), field.path, field.cell(row));
        return new StoredFact(new Fact(tuple, false, 1), source.order(), source.address());
    }

    private @Nullable Field field(String path) {
        Field known = fields.get(path);
        if (known != null || fields.size() == Limits.COLUMNS - 1) {
            return known;
        }
        Field field = new Field(path);
        field.overlapping.add(field);
        for (Field other : fields.values()) {
            if (EntityVersion.overlap(path, other.path)) {
                field.overlapping.add(other);
                other.overlapping.add(field);
            }
        }
        fields.put(path, field);
        return field;
    }

    private String share(String cell) {
        return shared.size() < SHARED_CELLS
                ? shared.computeIfAbsent(cell, same -> same)
                : shared.getOrDefault(cell, cell);
    }
}

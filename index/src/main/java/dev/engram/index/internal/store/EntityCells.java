package dev.engram.index.internal.store;

import dev.engram.index.Limits;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Entities as a table. The first column has their keys, and is named after their collection. The fields follow, and then the fields of the entities
 * that those name, so that one step of a program hops to them: an order's {@code customer_id} brings {@code customer.city}.
 */
final class EntityCells implements StoredTable.Cells {
    private static final Pattern ID = Pattern.compile("[._](?i:id)$|(?<=\\p{Ll})I[dD]$");

    /** A field whose values are the keys of other entities. */
    record Join(EntityStates.Field field, EntityStates others) {}

    private record Column(
            String name,
            EntityStates.@Nullable Field field,
            @Nullable Join join) {}

    private final EntityStates states;
    private final List<Column> columns = new ArrayList<>();
    private final boolean fillsFirstRow;

    private EntityCells(EntityStates states, List<Join> joins, boolean fillsFirstRow) {
        this.states = states;
        this.fillsFirstRow = fillsFirstRow;
        boolean isTaken = states.fields().stream().anyMatch(field -> field.path.equalsIgnoreCase(states.collection));
        columns.add(new Column(states.collection + (isTaken ? " key" : ""), null, null));
        states.fields().forEach(field -> columns.add(new Column(field.path, field, null)));
        for (Join join : joins) {
            for (EntityStates.Field field : join.others().fields()) {
                String name = ID.matcher(join.field().path).replaceFirst("") + "." + field.path;
                if (columns.size() < Limits.COLUMNS
                        && columns.stream().noneMatch(column -> column.name().equalsIgnoreCase(name))) {
                    columns.add(new Column(name, field, join));
                }
            }
        }
    }

    /** The table of some entities. If told to, it fills the first row's blanks from the rows below. */
    static StoredTable table(String name, EntityStates states, List<Join> joins, boolean fillsFirstRow) {
        EntityCells cells = new EntityCells(states, joins, fillsFirstRow);
        return new StoredTable(
                new TableName(name, 1, null),
                states.collection,
                cells.columns.stream().map(Column::name).toList(),
                cells);
    }

    @Override
    public int rows() {
        return states.rows();
    }

    @Override
    public String cell(int row, int column) {
        String cell = own(row, columns.get(column));
        for (int below = 1; fillsFirstRow && row == 0 && cell.isEmpty(); below++) {
            cell = below < rows() ? own(below, columns.get(column)) : "none";
        }
        return cell;
    }

    @Override
    public Symbol symbol(int row) {
        return Symbol.of(states.entity(row));
    }

    @Override
    public List<StoredFact> facts(int row, int column) {
        Join join = columns.get(column).join();
        if (join == null) {
            return List.of(states.fact(row, columns.get(column).field()));
        }
        int other = join.others().rowOf(join.field().cell(row));
        StoredFact link = states.fact(row, join.field());
        return other < 0
                ? List.of(link)
                : List.of(link, join.others().fact(other, columns.get(column).field()));
    }

    @Override
    public boolean areEntities() {
        return true;
    }

    @Override
    public boolean isList(int column) {
        EntityStates.Field field = columns.get(column).field();
        return field != null && field.isList;
    }

    private String own(int row, Column column) {
        Join join = column.join();
        int at = join == null ? row : join.others().rowOf(join.field().cell(row));
        return at < 0
                ? ""
                : column.field() == null ? states.entity(at) : column.field().cell(at);
    }
}

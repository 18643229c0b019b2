package dev.engram.index.internal.store;

import dev.engram.index.Fact;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.TableName;
import dev.engram.index.internal.facts.TableRow;
import java.util.ArrayList;
import java.util.List;

/** A row as an {@link Entry} keeps it, with its table's name. Its facts follow from these, and are not written. */
record Tabled(String table, TableRow row) {
    /** A record's table is its collection. */
    static Tabled of(String document, TableRow row) {
        return new Tabled(
                row.version() == null
                        ? new TableName(document, row.table(), null).toString()
                        : row.version().collection(),
                row);
    }

    List<Fact> facts() {
        return row.tuples(table).stream()
                .map(tuple -> new Fact(tuple, false, 1))
                .toList();
    }

    void writeTo(RecordWriter out, String sentence) {
        boolean apart = !row.cells().equals(TableRow.split(sentence));
        out.text(table)
                .number(row.table())
                .number(row.number())
                .number(row.columns().size())
                .flag(apart);
        row.columns().forEach(out::text);
        if (apart) {
            row.cells().forEach(out::text);
        }
        EntityVersion version = row.version();
        if (version != null) {
            out.text(version.entity()).flag(version.whole());
        }
    }

    static Tabled read(RecordReader in, String sentence) {
        String name = in.text();
        int table = in.integer();
        int number = in.integer();
        int width = in.integer();
        boolean apart = in.flag();
        List<String> columns = texts(in, width);
        List<String> cells = apart ? texts(in, width) : TableRow.split(sentence);
        return new Tabled(
                name,
                new TableRow(
                        table,
                        number,
                        columns,
                        cells,
                        in.hasMore() ? new EntityVersion(name, in.text(), in.flag()) : null));
    }

    private static List<String> texts(RecordReader in, int count) {
        List<String> texts = new ArrayList<>(count);
        while (texts.size() < count) {
            texts.add(in.text());
        }
        return texts;
    }
}

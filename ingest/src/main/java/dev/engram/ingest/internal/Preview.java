package dev.engram.ingest.internal;

import dev.engram.index.Document;
import dev.engram.index.Times;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.TableRow;
import java.util.StringJoiner;

/** What a document or a record would be stored as, in words. */
public final class Preview {
    private Preview() {}

    public static String of(Part first) {
        Document document = first.document();
        TableRow row =
                first.sentences().isEmpty() ? null : first.sentences().get(0).row();
        EntityVersion version = row == null ? null : row.version();
        StringJoiner lines = new StringJoiner("\n  ");
        lines.add((version == null
                        ? "The document " + document.id()
                        : "A version of " + version.entity() + " in " + version.collection())
                + (document.time() == null ? ", as of its writing" : ", as of " + Times.ofMicros(document.time()))
                + (document.metadata().isEmpty() ? "" : ", with the metadata " + document.metadata()));
        for (int i = 0; row != null && version != null && i < row.columns().size(); i++) {
            lines.add(row.columns().get(i)
                    + (row.cells().get(i).isEmpty()
                            ? " ends"
                            : " = " + row.cells().get(i)));
        }
        first.sentences().stream()
                .filter(span -> !span.wording().isEmpty())
                .forEach(span -> lines.add("reads: " + span.wording()));
        return lines.toString();
    }

    public static String ofDelete(String id) {
        return "A delete of " + id;
    }
}

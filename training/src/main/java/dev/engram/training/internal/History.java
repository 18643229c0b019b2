package dev.engram.training.internal;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Order;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableName;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.PartEncoder;
import dev.engram.ingest.internal.text.Span;
import dev.engram.machine.internal.model.Narrative;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The sentences of documents in the order that a store would give them. While documents are only appended, every story
 * is a prefix of one list; a late or replaced document starts a new list.
 */
public final class History {
    private final long now = Times.micros(Instant.now());
    private final Map<String, List<Part>> documents = new LinkedHashMap<>();
    private final NavigableMap<Long, Integer> sizeByTime = new TreeMap<>();
    private final Map<Integer, List<String>> stories = new HashMap<>();
    private List<String> sentences = new ArrayList<>();
    private boolean outOfOrder;

    public History(List<Part> parts) {
        parts.forEach(this::add);
    }

    public void add(Part part) {
        String id = part.document().id();
        if (part.number() == 0) {
            outOfOrder |= documents.remove(id) != null || sizeByTime.higherKey(time(part)) != null;
            documents.put(id, new ArrayList<>());
        }
        requireNonNull(documents.get(id)).add(part);
        if (!outOfOrder) {
            append(part);
        }
    }

    public List<String> asOf(@Nullable Instant time) {
        if (outOfOrder) {
            outOfOrder = false;
            sentences = new ArrayList<>();
            sizeByTime.clear();
            stories.clear();
            documents.values().stream()
                    .flatMap(List::stream)
                    .sorted(Comparator.comparingLong(this::time))
                    .forEachOrdered(this::append);
        }
        Map.Entry<Long, Integer> reached = sizeByTime.floorEntry(time == null ? Long.MAX_VALUE : Times.micros(time));
        return stories.computeIfAbsent(reached == null ? 0 : reached.getValue(), size -> new Prefix(sentences, size));
    }

    /** The documents as they finally stand, oldest first, as an encoder would be given them. */
    public List<Narrative> narratives() {
        return documents.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(this::time))
                .map(part -> PartEncoder.narrative(part, null))
                .toList();
    }

    /** The tables of the documents as they finally stand. */
    public List<StoredTable> tables() {
        List<StoredTable.Builder> tables = new ArrayList<>();
        for (List<Part> parts : documents.values()) {
            int first = tables.size();
            for (Part part : parts) {
                for (Span sentence : part.sentences()) {
                    TableRow row = sentence.row();
                    if (row != null
                            && (tables.size() == first
                                    || !tables.get(tables.size() - 1).add(row, 0))) {
                        TableName name = new TableName(part.document().id(), row.table(), sentence.heading());
                        tables.add(new StoredTable.Builder(name, part.document().title(), Order.END, row.columns()));
                        tables.get(tables.size() - 1).add(row, 0);
                    }
                }
            }
        }
        return tables.stream().map(StoredTable.Builder::build).toList();
    }

    /** The given facts of the documents as they finally stand. */
    public List<Tuple> triples() {
        return documents.values().stream()
                .flatMap(List::stream)
                .flatMap(part -> part.document().facts().stream())
                .toList();
    }

    private void append(Part part) {
        part.sentences().stream()
                .map(Span::wording)
                .filter(wording -> !wording.isEmpty())
                .forEachOrdered(sentences::add);
        sizeByTime.put(time(part), sentences.size());
    }

    private long time(Part part) {
        return Objects.requireNonNullElse(part.document().time(), now);
    }

    /** Unlike a {@code subList}, it stays valid while its list grows. */
    private static final class Prefix extends AbstractList<String> implements RandomAccess {
        private final List<String> all;
        private final int size;

        Prefix(List<String> all, int size) {
            this.all = all;
            this.size = size;
        }

        @Override
        public String get(int index) {
            return all.get(Objects.checkIndex(index, size));
        }

        @Override
        public int size() {
            return size;
        }
    }
}

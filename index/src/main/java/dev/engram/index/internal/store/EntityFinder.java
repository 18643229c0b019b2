package dev.engram.index.internal.store;

import dev.engram.index.Filter;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.EntityOutline;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.index.internal.facts.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes tables of one space's entities, as of one moment: of a whole collection, or of one entity. */
final class EntityFinder {
    /** An outline shows so many recent records beside the entity's own. */
    private static final int SAMPLE = 60;

    /** So many values of a field are tried as keys. */
    private static final int TRIED = 8;

    /** A collection of more records is read only for a question that has a word of its name or of its fields. */
    private static final int SMALL = 2000;

    private final Moment moment;
    private final Slice slice;
    private final Order upTo;
    private final Records records;
    private final SortedMap<String, TableRow> collections;

    private interface Reading {
        EntityStates of(String collection, Set<String> keys) throws IOException;
    }

    EntityFinder(Moment moment, Slice slice, Order upTo) throws IOException {
        this.moment = moment;
        this.slice = slice;
        this.upTo = upTo;
        this.records = new Records(moment, slice, upTo);
        this.collections = records.collections();
    }

    /** By a collection's name, or by an entity's id. Before their first record, they have no rows. */
    List<StoredTable> named(String name) throws IOException {
        int mark = name.lastIndexOf('@');
        String collection = name.substring(mark + 1);
        if (!collections.containsKey(collection)) {
            return List.of();
        }
        if (mark < 0) {
            return List.of(whole(collection));
        }
        EntityStates one = some(collection, Set.of(name.substring(0, mark)));
        return List.of(EntityCells.table(name, one, joins(one, Integer.MAX_VALUE, this::some), false));
    }

    /** The collections that have the most of some words in their names and fields. */
    List<StoredTable> about(String words, int limit) throws IOException {
        Set<String> terms =
                collections.isEmpty() ? Set.of() : Terms.weighted(words).keySet();
        Map<String, Long> shares = new LinkedHashMap<>();
        collections.forEach((name, record) -> shares.put(
                name,
                terms(name + " " + String.join(" ", record.columns())).stream()
                        .filter(terms::contains)
                        .count()));
        List<StoredTable> tables = new ArrayList<>();
        for (Map.Entry<String, Long> share : shares.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(limit)
                .toList()) {
            if (share.getValue() > 0 || records.of(share.getKey(), SMALL).size() < SMALL) {
                tables.add(whole(share.getKey()));
            }
        }
        return tables;
    }

    List<EntityOutline> outlines(Symbol name) throws IOException {
        List<EntityOutline> outlines = new ArrayList<>();
        for (String collection : collections.keySet()) {
            List<Row> history = records.of(name.text(), collection);
            if (!history.isEmpty()) {
                boolean isExact = some(collection, Set.of(name.text())).rows() > 0;
                outlines.add(outline(
                        isExact
                                ? name.text()
                                : Records.version(records.read(history.get(0))).entity(),
                        collection));
            }
        }
        return outlines;
    }

    private EntityOutline outline(String entity, String collection) throws IOException {
        EntityStates sample = new EntityStates(collection);
        Map<String, Set<String>> had = new LinkedHashMap<>();
        replay(records.of(entity, collection), entity::equals, (row, record) -> {
            sample.apply(row, record);
            record.tuples("")
                    .forEach(tuple -> had.computeIfAbsent(tuple.relation().text(), field -> new LinkedHashSet<>())
                            .add(tuple.object().text()));
        });
        replay(records.of(collection, SAMPLE), other -> !other.equals(entity), sample::apply);
        return new EntityOutline(
                EntityVersion.entityId(entity, collection),
                EntityCells.table(collection, sample, joins(sample, TRIED, this::some), true),
                had);
    }

    private StoredTable whole(String collection) throws IOException {
        EntityStates own = states(collection);
        List<EntityCells.Join> joins = joins(own, 0, (other, keys) -> states(other));
        return moment.entityCache()
                .get(
                        key("table", collection),
                        List.of(own, joins),
                        StoredTable.class,
                        () -> EntityCells.table(collection, own, joins, false));
    }

    private EntityStates states(String collection) throws IOException {
        List<Object> key = key("states", collection);
        long signature = slice.filter().equals(Filter.NONE) && upTo.equals(Order.END)
                ? moment.signature(key, () -> records.signature(collection))
                : records.signature(collection);
        return moment.entityCache().get(key, signature, EntityStates.class, () -> {
            EntityStates states = new EntityStates(collection);
            replay(records.of(collection, Integer.MAX_VALUE), entity -> true, states::apply);
            return states;
        });
    }

    /** What is read of the past or through a filter is kept apart, so that it does not push out the present. */
    private List<Object> key(String kind, String collection) {
        return List.of(
                kind, slice.space().number(), collection, slice.filter().equals(Filter.NONE) && upTo.equals(Order.END));
    }

    private EntityStates some(String collection, Set<String> keys) throws IOException {
        EntityStates states = new EntityStates(collection);
        for (String key : keys) {
            replay(records.of(key, collection), key::equals, states::apply);
        }
        return states;
    }

    /** Hands on the records of some entities, the oldest first. */
    private void replay(List<Row> newestFirst, Predicate<String> entities, BiConsumer<Row, TableRow> visitor) {
        for (int i = newestFirst.size() - 1; i >= 0; i--) {
            TableRow record = records.read(newestFirst.get(i));
            if (entities.test(Records.version(record).entity())) {
                visitor.accept(newestFirst.get(i), record);
            }
        }
    }

    /** The reading is told of so many of each field's values. */
    private List<EntityCells.Join> joins(EntityStates states, int keys, Reading reading) throws IOException {
        List<EntityCells.Join> joins = new ArrayList<>();
        for (EntityStates.Field field : states.fields()) {
            String target = field.isList ? null : target(field.path, values(states, field, TRIED));
            if (target != null) {
                joins.add(new EntityCells.Join(field, reading.of(target, values(states, field, keys))));
            }
        }
        return joins;
    }

    /** The collection that most of a field's values are keys of. Any small number is some key, so for numbers the field must name it too. */
    private @Nullable String target(String field, Set<String> values) throws IOException {
        List<String> named = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String collection : collections.keySet()) {
            boolean isNamed = terms(field).stream().anyMatch(terms(collection)::contains);
            int keys = 0;
            for (String value : values) {
                keys += (isNamed || value.chars().anyMatch(Character::isLetter)) && records.has(value, collection)
                        ? 1
                        : 0;
            }
            if (keys > 0 && 2 * keys >= values.size()) {
                (isNamed ? named : others).add(collection);
            }
        }
        List<String> best = named.isEmpty() ? others : named;
        return best.size() == 1 ? best.get(0) : null;
    }

    /** Of the first rows only, since a field of few values would else be read to its end. */
    private static Set<String> values(EntityStates states, EntityStates.Field field, int limit) {
        return IntStream.range(0, Math.min(states.rows(), SMALL))
                .mapToObj(field::cell)
                .filter(cell -> !cell.isEmpty())
                .distinct()
                .limit(limit)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static List<String> terms(String name) {
        return Terms.of(name.replaceAll("[._-]|(?<=\\p{Ll})(?=\\p{Lu})", " "));
    }
}

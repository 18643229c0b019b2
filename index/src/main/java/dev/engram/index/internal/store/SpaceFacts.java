package dev.engram.index.internal.store;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Unended;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One space's facts: those that have rows of their own, and those of records. No record writes an ending, so that a later one has
 * ended a field's value is found out here. Of a tuple that both kinds state, the record's fact counts.
 */
final class SpaceFacts {
    private final Moment moment;
    private final Slice slice;
    private final Hops hops;
    private final LatestEntries entries;

    SpaceFacts(Moment moment, Slice slice, Hops hops, LatestEntries entries) {
        this.moment = moment;
        this.slice = slice;
        this.hops = hops;
        this.entries = entries;
    }

    Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo) throws IOException {
        if (slice.withRecords().isEmpty()) {
            return hops.links(symbols, upTo, moment.tables());
        }
        Map<Link, StoredFact> links = new HashMap<>();
        for (Symbol symbol : symbols) {
            Map<Link, StoredFact> own = records(upTo).links(symbol);
            hops.links(List.of(symbol), upTo, moment.tables())
                    .forEach((link, fact) -> own.merge(link, fact, SpaceFacts::newer));
            own.forEach(links::putIfAbsent);
        }
        return links;
    }

    Optional<StoredFact> latest(Symbol from, Link link, Order upTo, @Nullable Symbol notTo) throws IOException {
        Optional<StoredFact> stated = Optional.ofNullable(hops.latest(from, link, upTo, notTo))
                .map(row -> entries.fact(moment.tables(), row));
        return slice.withRecords().isEmpty()
                ? stated
                : records(upTo)
                        .along(from, link)
                        .filter(fact -> !fact.tuple().target(link.direction()).equals(notTo))
                        .findFirst()
                        .map(new Records(moment, slice, upTo)::settled)
                        .map(field -> newer(field, stated.orElse(field)))
                        .or(() -> stated);
    }

    List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit) throws IOException {
        List<StoredFact> stated = hops.latestOfEach(from, link, upTo, limit, entries);
        if (slice.withRecords().isEmpty()) {
            return stated;
        }
        SortedMap<String, StoredFact> byTarget = new TreeMap<>();
        Stream.concat(stated.stream(), fields(from, link, upTo).limit(limit))
                .forEach(fact ->
                        byTarget.put(fact.tuple().target(link.direction()).key(), fact));
        return byTarget.values().stream().limit(limit).toList();
    }

    Unended unended(Symbol from, Link link, Order upTo, int limit) throws IOException {
        return records(upTo).along(from, link).findFirst().isEmpty()
                ? hops.unended(from, link, upTo, limit, entries)
                : Unended.among(latestOfEach(from, link, upTo, limit + 1), limit);
    }

    boolean visitUnended(Symbol from, Link link, Order upTo, Predicate<StoredFact> visitor) throws IOException {
        Set<Tuple> ofRecords = new HashSet<>();
        return fields(from, link, upTo)
                        .allMatch(fact ->
                                !ofRecords.add(fact.tuple()) || fact.fact().ends() || visitor.test(fact))
                && hops.visitUnended(from, link, upTo, fact -> ofRecords.contains(fact.tuple()) || visitor.test(fact));
    }

    /** As they were stated: all the space's, or those that have a symbol at either end. */
    List<StoredFact> newest(@Nullable Symbol about, Order upTo, int limit) throws IOException {
        return Stream.concat(
                        hops.newest(about, upTo, limit).stream().map(row -> row.fact(moment.tables())),
                        records(upTo).newest(about, limit).stream())
                .sorted(Comparator.comparing(StoredFact::order).reversed())
                .limit(limit)
                .toList();
    }

    /** A hop to many entities must not keep all their histories. */
    private Stream<StoredFact> fields(Symbol from, Link link, Order upTo) {
        return records(upTo).latestOfEach(from, link).map(fact -> new Records(moment, slice, upTo).settled(fact));
    }

    private RecordFacts records(Order upTo) {
        return new RecordFacts(moment.tables(), slice, upTo);
    }

    private static StoredFact newer(StoredFact one, StoredFact other) {
        return other.order().compareTo(one.order()) > 0 ? other : one;
    }
}

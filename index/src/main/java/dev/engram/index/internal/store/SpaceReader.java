package dev.engram.index.internal.store;

import dev.engram.index.Citation;
import dev.engram.index.CitedFact;
import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.Limits;
import dev.engram.index.Order;
import dev.engram.index.Page;
import dev.engram.index.Space;
import dev.engram.index.SpaceStats;
import dev.engram.index.Symbol;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.EntityOutline;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.Unended;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.passages.PassageIndex;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one space: Lucene says which rows, and RocksDB what they hold. */
final class SpaceReader implements WholeSpace {
    private static final Duration SLACK = Duration.ofMinutes(5);

    private final StoreSnapshot snapshot;
    private final Moment moment;
    private final Slice slice;
    private final SpaceRecord space;
    private final List<Segment> segments;
    private final Hops hops;
    private final SpaceFacts facts;
    private final LatestEntries entries = new LatestEntries();

    SpaceReader(StoreSnapshot snapshot, Moment moment, Slice slice) {
        this.slice = slice;
        this.snapshot = snapshot;
        this.moment = moment;
        this.space = slice.space();
        this.segments = slice.withFacts();
        this.hops = new Hops(segments, space.number());
        this.facts = new SpaceFacts(moment, slice, hops, entries);
    }

    @Override
    public Space space() {
        return space.space();
    }

    @Override
    public WholeSpace narrowed(Filter filter) {
        if (!slice.filter().equals(Filter.NONE)) {
            throw new IllegalStateException("The space is narrowed already.");
        }
        return filter.equals(Filter.NONE)
                ? this
                : snapshot.read(tables -> new SpaceReader(snapshot, moment, slice.narrowed(filter)));
    }

    @Override
    public Order bound(Order upTo) {
        long now = Times.micros(Instant.now().plus(SLACK));
        if (!upTo.equals(Order.END)
                || slice.segments().isEmpty()
                || slice.segments().get(0).newest().order().time() <= now) {
            return upTo;
        }
        // What was written here without a time is never in the future, even if the clock has been set back.
        return Order.endOf(Math.max(now, snapshot.read(Counters::read).clock()));
    }

    @Override
    public PassageIndex passages() {
        return new PassageReader(snapshot, slice);
    }

    @Override
    public SpaceStats stats() {
        return space.stats();
    }

    @Override
    public boolean mentions(Symbol symbol) {
        return snapshot.read(tables -> slice.starts().mentions(hops, slice, symbol));
    }

    @Override
    public boolean mayStart(Symbol start) {
        return snapshot.read(tables -> slice.starts().mayStart(hops, slice, start));
    }

    @Override
    public Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo) {
        return snapshot.read(tables -> facts.links(symbols, upTo));
    }

    @Override
    public boolean hasGivenFacts() {
        return space.counts().givenFacts() > 0;
    }

    @Override
    public List<Symbol> resembling(Symbol name) {
        Likeness likeness = new Likeness(name);
        List<Symbol> candidates = new ArrayList<>(likeness.nearItsWords(this));
        candidates.addAll(snapshot.read(tables -> likeness.spelledNearly(segments, space.number())));
        candidates.removeIf(other -> areApart(name, other));
        return likeness.likest(candidates);
    }

    @Override
    public @Nullable StoredFact latest(Symbol from, Link link, Order upTo, @Nullable Symbol notTo) {
        return snapshot.read(tables -> facts.latest(from, link, upTo, notTo)).orElse(null);
    }

    @Override
    public List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit) {
        return snapshot.read(tables -> facts.latestOfEach(from, link, upTo, limit));
    }

    @Override
    public boolean visitUnended(Symbol from, Link link, Order upTo, Predicate<StoredFact> visitor) {
        return snapshot.read(tables -> facts.visitUnended(from, link, upTo, visitor));
    }

    @Override
    public Unended unended(Symbol from, Link link, Order upTo, int limit) {
        return snapshot.read(tables -> facts.unended(from, link, upTo, limit));
    }

    @Override
    public Excerpt excerpt(StoredFact fact) {
        long address = fact.address();
        return slice.retractions()
                .shown(
                        address,
                        snapshot.<Excerpt>read(tables -> Entry.load(tables, address)
                                .excerpt(Header.load(tables, Address.serial(address)), address)));
    }

    @Override
    public Citation cite(StoredFact fact) {
        return slice.retractions()
                .shown(fact.address(), snapshot.<Citation>read(tables -> entries.cite(tables, fact.address())));
    }

    @Override
    public boolean keepsNamesApart() {
        return slice.retractions().keepsApart();
    }

    @Override
    public boolean areApart(Symbol one, Symbol other) {
        return slice.retractions().areApart(one, other);
    }

    @Override
    public List<Document> retractions(Tuple fact, @Nullable String document) {
        return snapshot.read(tables -> Retractions.notes(tables, hops, fact, document));
    }

    @Override
    public List<String> spentNotes() {
        return slice.retractions().spent();
    }

    @Override
    public Optional<Duration> expiry() {
        return Optional.ofNullable(slice.expiry());
    }

    @Override
    public List<StoredFact> newest(Symbol about, Order upTo, int limit) {
        return snapshot.read(tables -> facts.newest(about, upTo, limit));
    }

    @Override
    public List<StoredTable> tablesNamed(String name, Order upTo) {
        return snapshot.read(tables -> {
            List<StoredTable> entities = new EntityFinder(moment, slice, upTo).named(name);
            return entities.isEmpty() ? new TableFinder(moment, slice, upTo).named(name) : entities;
        });
    }

    @Override
    public List<StoredTable> tablesAbout(String words, int limit, Order upTo) {
        return snapshot.read(tables -> Stream.concat(
                        new TableFinder(moment, slice, upTo).about(words, limit).stream(),
                        new EntityFinder(moment, slice, upTo).about(words, limit).stream())
                .toList());
    }

    @Override
    public List<EntityOutline> entitiesNamed(Symbol name, Order upTo) {
        return snapshot.read(tables -> new EntityFinder(moment, slice, upTo).outlines(name));
    }

    @Override
    public Optional<Document> document(String id) {
        return header(id).map(header -> snapshot.read(tables -> assemble(tables, header)));
    }

    @Override
    public Optional<DocumentSummary> summary(String id) {
        return header(id).map(Header::summary);
    }

    @Override
    public Page<DocumentSummary> documents(String start, @Nullable String cursor, int limit) {
        Limits.checkPage(limit);
        String prefix =
                slice.filter().prefix().startsWith(start) ? slice.filter().prefix() : start;
        byte[] from = Table.key(space.number(), cursor == null ? prefix : Cursors.id(cursor, prefix));
        byte[] to = Table.endOfPrefix(Table.key(space.number(), prefix));
        return snapshot.read(tables -> {
            List<DocumentSummary> documents = new ArrayList<>();
            try (Tables.Cursor ids = tables.cursor(Table.IDS, from, to)) {
                while (ids.next()) {
                    Version version = Version.read(ids.value());
                    DocumentSummary document = version.isLive()
                            ? Header.load(tables, version.serial()).summary()
                            : null;
                    if (document == null || !slice.filter().admits(document)) {
                        continue;
                    }
                    if (documents.size() == limit) {
                        return new Page<>(documents, Cursors.of(Table.id(ids.key())));
                    }
                    documents.add(document);
                }
            }
            return new Page<>(documents, null);
        });
    }

    @Override
    public Page<CitedFact> facts(@Nullable Symbol about, @Nullable String cursor, int limit) {
        Limits.checkPage(limit);
        Order upTo = cursor == null ? Order.END : Cursors.order(cursor);
        return snapshot.read(tables -> {
            List<StoredFact> newest = facts.newest(about, upTo, limit + 1);
            List<CitedFact> page = newest.stream()
                    .limit(limit)
                    .map(fact -> new CitedFact(fact.fact(), fact.order(), cite(fact)))
                    .toList();
            return new Page<>(
                    page, newest.size() > limit ? Cursors.of(newest.get(limit).order()) : null);
        });
    }

    @Override
    public Page<CitedFact> factsOf(String id, @Nullable String cursor, int limit) {
        Limits.checkPage(limit);
        Cursors.Place from = cursor == null ? new Cursors.Place(1, 0) : Cursors.place(cursor);
        return header(id)
                .map(header -> snapshot.read(tables -> factsOf(tables, header, from, limit)))
                .orElseGet(() -> new Page<>(List.of(), null));
    }

    private Page<CitedFact> factsOf(Tables tables, Header header, Cursors.Place from, int limit) {
        List<CitedFact> facts = new ArrayList<>();
        long serial = header.serial();
        try (Tables.Cursor contents =
                tables.cursor(Table.CONTENTS, Address.key(serial, from.entry()), Address.key(serial + 1, 0))) {
            for (int entry = from.entry(); contents.next(); entry++) {
                long address = Address.of(serial, entry);
                Excerpt excerpt = slice.retractions()
                        .shown(address, Entry.read(contents.value()).excerpt(header, address));
                for (StoredFact fact : excerpt.facts()) {
                    if (facts.size() == limit) {
                        return new Page<>(
                                facts,
                                Cursors.of(new Cursors.Place(entry, fact.order().place())));
                    }
                    if (fact.order().place() >= from.fact()) {
                        facts.add(new CitedFact(fact.fact(), fact.order(), excerpt.citation()));
                    }
                }
            }
        }
        return new Page<>(facts, null);
    }

    private Optional<Header> header(String id) {
        return snapshot.read(tables -> Optional.ofNullable(Header.find(tables, space.number(), id))
                        .or(() -> newestVersion(tables, id)))
                .filter(header -> Note.is(id) || slice.filter().admits(header.summary()));
    }

    /** An entity's id or key stands for its newest record. */
    private Optional<Header> newestVersion(Tables tables, String name) {
        List<Header> versions = new ArrayList<>();
        byte[] prefix = Table.key(space.number(), name + "@");
        tables.forEach(Table.IDS, prefix, Table.endOfPrefix(prefix), (key, value) -> {
            String id = Table.id(key);
            Version version = Version.read(value);
            if (version.isLive()
                    && (name.equals(EntityVersion.entityIdOf(id)) || EntityVersion.collectionOf(id, name) != null)) {
                versions.add(Header.load(tables, version.serial()));
            }
        });
        return versions.stream().max(Comparator.comparing(Header::order));
    }

    private static Document assemble(Tables tables, Header header) {
        List<Entry> entries = new ArrayList<>();
        long characters = 0;
        long serial = header.serial();
        try (Tables.Cursor contents =
                tables.cursor(Table.CONTENTS, Address.key(serial, 1), Address.key(serial + 1, 0))) {
            while (contents.next()) {
                Entry entry = Entry.read(contents.value());
                characters += entry.gap().length() + entry.sentence().length();
                if (characters > Limits.TEXT || header.counts().givenFacts() > Limits.GIVEN_FACTS) {
                    throw new EngramException("\"" + header.id() + "\" is too large to be returned whole. The limit is "
                            + Limits.TEXT + " characters and " + Limits.GIVEN_FACTS + " given facts.");
                }
                entries.add(entry);
            }
        }
        return header.document(entries).withLayout(null);
    }
}

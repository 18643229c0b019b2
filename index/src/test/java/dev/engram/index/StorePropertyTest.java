package dev.engram.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Unended;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Origin;
import dev.engram.index.internal.store.Receipt;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Stage;
import dev.engram.index.internal.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random writes, replacements, replays, deletes, drops and reopenings, with every read compared to {@link PlainSpace}. */
class StorePropertyTest {
    private static final List<String> SPACES = List.of("one", "one2", "two");

    @TempDir
    Path folder;

    private final Map<String, PlainSpace> spaces = new TreeMap<>();
    private final List<Change> replayable = new ArrayList<>();
    private final long[] partitionClocks = new long[3];
    private Random random;
    private RandomHistory history;
    private Store store;
    private long writes;
    private EncodedDocument staged;

    @AfterEach
    void close() {
        store.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void theStoreReadsAsThePlainModelDoes(long seed) throws IOException {
        random = new Random(seed);
        history = new RandomHistory(random);
        store = Store.openOrCreate(folder);
        for (int step = 0; step < 120; step++) {
            act(seed % 2 == 0);
            if (random.nextInt(3) > 0) {
                try (Snapshot snapshot = store.snapshot()) {
                    assertThat(snapshot.spaces())
                            .isEqualTo(spaces.values().stream()
                                    .map(plain -> plain.space)
                                    .toList());
                    for (PlainSpace plain : spaces.values()) {
                        compareDocuments(snapshot.space(plain.space.name()), plain);
                        compareFacts(snapshot.space(plain.space.name()), plain);
                    }
                }
            }
        }
    }

    private void act(boolean streamed) throws IOException {
        String name = history.pick(SPACES);
        PlainSpace plain =
                spaces.computeIfAbsent(name, unused -> new PlainSpace(new Space(name, "m" + random.nextInt(2))));
        store.createSpace(plain.space, new byte[] {7});
        int action = random.nextInt(40);
        if (action == 0) {
            assertThat(store.dropSpace(name)).isTrue();
            spaces.remove(name);
            replayable.clear();
        } else if (action < 4) {
            store.close();
            if (action == 1) {
                Documents.removeLucene(folder);
            }
            store = Store.open(folder);
        } else if (action < 7 && streamed) {
            assertThat(store.apply(replayable).written()).isZero();
        } else if (action < 7) {
            deleteMany(plain);
        } else {
            List<Change> batch = new ArrayList<>();
            for (int left = 1 + random.nextInt(5); left > 0; left--) {
                batch.add(change(history.pick(List.copyOf(spaces.values())), streamed ? origin() : null));
            }
            store.apply(batch);
        }
    }

    private void deleteMany(PlainSpace plain) {
        int before = plain.documents.size();
        Receipt receipt;
        if (random.nextBoolean()) {
            String prefix = history.pick(RandomHistory.IDS);
            receipt = store.deleteWhere(plain.space.name(), Filter.NONE.withPrefix(prefix), Long.MAX_VALUE);
            plain.documents.keySet().removeIf(id -> id.startsWith(prefix));
        } else {
            long time = random.nextInt(3) - 1L;
            receipt = store.deleteWhere(plain.space.name(), Filter.NONE, time);
            plain.documents.values().removeIf(held -> held.order().time() < time);
        }
        assertThat(receipt.deleted()).isEqualTo(before - plain.documents.size());
    }

    private Origin origin() {
        int partition = random.nextInt(partitionClocks.length);
        long clock = partitionClocks[partition] += 1 + random.nextInt(40);
        return new Origin(clock * partitionClocks.length + partition, partition, clock);
    }

    private Change change(PlainSpace plain, Origin origin) {
        Stage stage = new Stage("stage", true);
        Document drawn = history.heading();
        // The parts of one document share their title and their speaker.
        Document shared = staged == null ? drawn : staged.document();
        Document heading = new Document(
                drawn.id(), shared.title(), "", drawn.time(), drawn.context(), shared.speaker(), List.of());
        int kind = random.nextInt(10);
        if (kind == 0) {
            staged = history.contents(heading, false);
            return new Change.Part(stage, 0, staged);
        }
        boolean wins = plain.admits(heading.id(), origin);
        if (kind < 3) {
            if (wins) {
                plain.documents.remove(heading.id());
            }
            replayable.add(new Change.Delete(plain.space.name(), heading.id(), origin));
            return replayable.get(replayable.size() - 1);
        }
        Change.Put put = new Change.Put(plain.space, history.contents(heading, true), origin);
        replayable.add(put);
        boolean finishes = kind == 3 && staged != null;
        EncodedDocument whole = finishes ? RandomHistory.join(staged, put.document()) : put.document();
        staged = finishes ? null : staged;
        if (wins) {
            Order order = origin == null
                    ? new Order(heading.time(), 0, ++writes, 0)
                    : new Order(heading.time(), origin.partition(), origin.offset(), 0);
            plain.documents.put(heading.id(), new PlainSpace.Held(whole, order));
        }
        return finishes ? new Change.LastPart(stage, 1, put) : put;
    }

    private void compareDocuments(WholeSpace space, PlainSpace plain) {
        assertThat(space.stats()).isEqualTo(plain.stats());

        String id = history.pick(RandomHistory.IDS);
        Optional<EncodedDocument> held =
                Optional.ofNullable(plain.documents.get(id)).map(PlainSpace.Held::encoded);
        assertThat(space.document(id))
                .isEqualTo(held.map(contents -> contents.document().withFingerprint(null)));
        assertThat(store.fingerprint(plain.space.name(), id))
                .isEqualTo(held.map(contents -> contents.document().fingerprint()));
        String prefix = random.nextBoolean() ? "" : id;
        assertThat(all(cursor -> space.documents(prefix, cursor, 2)))
                .extracting(DocumentSummary::id)
                .isEqualTo(plain.documents.keySet().stream()
                        .filter(other -> other.startsWith(prefix))
                        .toList());
    }

    /** A local write's offset is the store's own business, so bounds pair the nth fact of each side. */
    private void compareFacts(WholeSpace space, PlainSpace plain) {
        List<CitedFact> stored = all(cursor -> space.facts(null, cursor, 25));
        List<CitedFact> expected = plain.facts(Order.END);
        assertThat(shown(stored)).isEqualTo(shown(expected));
        String id = history.pick(RandomHistory.IDS);
        assertThat(all(cursor -> space.factsOf(id, cursor, 2)))
                .isEqualTo(stored.stream()
                        .filter(fact -> fact.citation().document().equals(id))
                        .sorted(Comparator.comparing(CitedFact::order))
                        .toList());
        Symbol about = history.name();
        List<CitedFact> mentions = expected.stream()
                .filter(fact -> fact.fact().tuple().subject().equals(about)
                        || fact.fact().tuple().object().equals(about))
                .toList();
        assertThat(shown(all(cursor -> space.facts(about, cursor, 3)))).isEqualTo(shown(mentions));
        assertThat(space.mentions(about)).isEqualTo(!mentions.isEmpty());
        for (int probe = 0; probe < 6; probe++) {
            int nth = random.nextInt(2 * stored.size() + 1);
            Order upTo = nth < stored.size() ? stored.get(nth).order() : Order.END;
            Order plainUpTo = nth < stored.size() ? expected.get(nth).order() : Order.END;
            if (random.nextBoolean()) {
                compareHops(space, plain, upTo, plainUpTo);
            } else {
                compareHops(space, plain, upTo.justBefore(), plainUpTo.justBefore());
            }
        }
    }

    private void compareHops(WholeSpace space, PlainSpace plain, Order upTo, Order plainUpTo) {
        Symbol from = history.name();
        Link link = history.link();
        Symbol notTo = random.nextBoolean() ? history.name() : null;
        List<CitedFact> along = plain.along(from, link, plainUpTo);
        Function<CitedFact, Symbol> target = fact -> fact.fact().tuple().target(link.direction());
        Symbol second = history.name();
        assertThat(shown(
                        space,
                        Stream.ofNullable(
                                        space.links(List.of(from, second), upTo).get(link))
                                .toList()))
                .isEqualTo(shown(Stream.concat(along.stream(), plain.along(second, link, plainUpTo).stream())
                        .limit(1)
                        .toList()));
        if (!along.isEmpty()) {
            assertThat(space.mayStart(Symbol.of(from.key().substring(0, 1)))).isTrue();
        }
        List<StoredFact> latest = Optional.ofNullable(space.latest(from, link, upTo, notTo)).stream()
                .toList();
        assertThat(shown(space, latest))
                .isEqualTo(shown(along.stream()
                        .filter(fact -> !target.apply(fact).equals(notTo))
                        .limit(1)
                        .toList()));
        Map<String, CitedFact> each = new TreeMap<>();
        along.forEach(fact -> each.putIfAbsent(target.apply(fact).key(), fact));
        int limit = random.nextInt(10);
        assertThat(shown(space, space.latestOfEach(from, link, upTo, limit)))
                .isEqualTo(shown(each.values().stream().limit(limit).toList()));
        Unended unended = space.unended(from, link, upTo, limit);
        assertThat(shown(space, unended.facts()))
                .isEqualTo(shown(each.values().stream()
                        .limit(limit)
                        .filter(fact -> !fact.fact().ends())
                        .toList()));
        assertThat(unended.tuples()).isEqualTo(Math.min(limit, each.size()));
        assertThat(unended.truncated()).isEqualTo(each.size() > limit);
    }

    private static List<String> shown(WholeSpace space, List<StoredFact> facts) {
        return shown(facts.stream()
                .map(fact -> new CitedFact(fact.fact(), fact.order(), space.cite(fact)))
                .toList());
    }

    /** As text, because symbols are equal whatever their case, and the store must keep how they were written. */
    private static List<String> shown(List<CitedFact> facts) {
        return facts.stream()
                .map(fact -> fact.fact() + " " + fact.citation() + " "
                        + fact.order().time() + " " + fact.order().place())
                .toList();
    }

    private static <T> List<T> all(Function<String, Page<T>> pages) {
        Page<T> page = pages.apply(null);
        List<T> items = new ArrayList<>(page.items());
        while (page.next() != null) {
            page = pages.apply(page.next());
            assertThat(page.items()).isNotEmpty();
            items.addAll(page.items());
        }
        return items;
    }
}

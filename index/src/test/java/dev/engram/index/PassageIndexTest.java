package dev.engram.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.Sought;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.Vector;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Origin;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the index gives for a search depends on the documents that count, and on nothing else that the store has seen. */
class PassageIndexTest {
    private static final List<String> WORDS =
            List.of("reed", "heron", "weir", "eel", "punt", "sluice", "otter", "sedge");
    private static final long MINUTE = 60_000_000;

    @TempDir
    Path folder;

    private Random random;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void segmentsDeletesOtherSpacesFiltersAndBoundsLeaveNoTrace(long seed) {
        random = new Random(seed);
        Map<String, Change.Put> live = new TreeMap<>();
        try (Store busy = Documents.storeWithSpace(folder.resolve("busy"))) {
            Space other = new Space("other", Documents.SPACE.model());
            busy.createSpace(other, new byte[0]);
            for (int offset = 0; offset < 400; offset++) {
                Change.Put put = new Change.Put(
                        Documents.SPACE, document("d" + random.nextInt(250)), new Origin(offset, 0, offset));
                String id = put.document().document().id();
                live.put(id, put);
                busy.apply(List.of(put, new Change.Put(other, document(id))));
                if (random.nextInt(10) == 0) {
                    busy.apply(List.of(new Change.Delete(Documents.SPACE.name(), id)));
                    live.remove(id);
                }
                if (random.nextInt(25) == 0) {
                    busy.snapshot().close();
                }
            }
            List<Filter> filters = List.of(
                    Filter.NONE,
                    Filter.NONE.withSpeaker("ODILE"),
                    Filter.NONE.withThread("t1").withPrefix("d1"),
                    Filter.NONE.withWhere("bank", "left").withSince(Times.ofMicros(900 * MINUTE)));
            for (Filter filter : filters) {
                try (Store plain = Documents.storeWithSpace(folder.resolve("plain" + filters.indexOf(filter)))) {
                    plain.apply(live.values().stream()
                            .filter(put -> admits(filter, put.document().document()))
                            .toList());
                    compare(busy, filter, plain);
                }
            }
            assertThat(busy.check(false).index()).isEmpty();
        }
    }

    @Test
    void theBestByWordsAreThoseThatAFullScanFinds() {
        random = new Random(9);
        List<Set<String>> texts = new ArrayList<>();
        try (Store store = Documents.storeWithSpace(folder)) {
            for (int batch = 0; batch < 3; batch++) {
                List<Change> puts = new ArrayList<>();
                for (int i = 0; i < 2500; i++) {
                    texts.add(Set.copyOf(WORDS.stream()
                            .filter(word -> random.nextInt(2 + 4 * WORDS.indexOf(word)) == 0)
                            .toList()));
                    puts.add(Documents.put(
                            "" + (texts.size() - 1), "the " + String.join(" ", texts.get(texts.size() - 1))));
                }
                store.apply(puts);
                store.snapshot().close();
            }
            for (int trial = 0; trial < 20; trial++) {
                List<String> words = WORDS.stream()
                        .filter(word -> random.nextBoolean() || word.equals("eel"))
                        .toList();
                try (Snapshot snapshot = store.snapshot()) {
                    PassageIndex index = snapshot.space(Documents.SPACE.name()).passages();
                    Candidates found = index.find(
                            words.stream().map(word -> sought(word, word)).toList(), null, Order.START, Order.END, 7);
                    ToDoubleFunction<Integer> score = text -> IntStream.range(0, words.size())
                            .filter(word -> texts.get(text).contains(words.get(word)))
                            .mapToDouble(found.rarities()::get)
                            .sum();
                    assertThat(found.all().stream()
                                    .map(one -> Integer.valueOf(
                                            index.read(one.spot()).source().document())))
                            .containsExactlyInAnyOrderElementsOf(IntStream.range(0, texts.size())
                                    .boxed()
                                    .sorted(Comparator.comparingDouble(score)
                                            .thenComparing(text -> text)
                                            .reversed())
                                    .limit(7)
                                    .toList());
                }
            }
        }
    }

    @Test
    void eachVectorIsFoundInASegmentOfSeveralStretchesUnlessItIsDeleted() {
        List<Vector> vectors =
                IntStream.range(0, 20_000).mapToObj(PassageIndexTest::vector).toList();
        try (Store store = Documents.storeWithSpace(folder)) {
            List<Change> puts = new ArrayList<>();
            for (Vector vector : vectors) {
                EncodedDocument plain = Documents.encode("" + puts.size(), "reed heron weir");
                puts.add(new Change.Put(
                        Documents.SPACE,
                        new EncodedDocument(
                                plain.document(),
                                List.of(plain.sentences().get(0).withVector(vector)),
                                plain.encoder())));
            }
            store.apply(puts);
            for (int id = 0; id < vectors.size(); id += 1999) {
                assertThat(nearest(store, vectors.get(id))).isEqualTo("" + id);
                store.apply(List.of(new Change.Delete(Documents.SPACE.name(), "" + id)));
                assertThat(nearest(store, vectors.get(id))).isNotEqualTo("" + id);
            }
        }
    }

    private static String nearest(Store store, Vector vector) {
        try (Snapshot snapshot = store.snapshot()) {
            PassageIndex index = snapshot.space(Documents.SPACE.name()).passages();
            return index.read(index.find(List.of(), vector, Order.START, Order.END, 1)
                            .all()
                            .get(0)
                            .spot())
                    .source()
                    .document();
        }
    }

    private void compare(Store busy, Filter filter, Store plain) {
        try (Snapshot one = busy.snapshot();
                Snapshot other = plain.snapshot()) {
            WholeSpace narrowed = one.space(Documents.SPACE.name()).narrowed(filter);
            WholeSpace whole = other.space(Documents.SPACE.name());
            assertThat(narrowed.documents("", null, 1000)).isEqualTo(whole.documents("", null, 1000));
            assertThat(narrowed.facts(null, null, 10_000).items())
                    .isNotEmpty()
                    .isEqualTo(whole.facts(null, null, 10_000).items());
            for (int trial = 0; trial < 25; trial++) {
                List<Sought> sought = List.of(sought(pick(WORDS), pick(WORDS)), sought(pick(WORDS), pick(WORDS)));
                Vector vector = random.nextBoolean() ? vector() : null;
                Order upTo = random.nextBoolean() ? Order.END : Order.endOf((1000 + random.nextInt(1000)) * MINUTE);
                assertThat(shown(narrowed.passages(), sought, vector, upTo))
                        .isEqualTo(shown(whole.passages(), sought, vector, upTo));
            }
        }
    }

    private static List<String> shown(PassageIndex index, List<Sought> sought, Vector vector, Order upTo) {
        Candidates found = index.find(sought, vector, Order.START, upTo, 4);
        Function<Spot, String> spot = one -> {
            assertThat(one.order()).isLessThanOrEqualTo(upTo);
            return index.read(one) + " " + one.cosine() + " " + one.strength(0) + " " + one.where(1);
        };
        return found.all().stream()
                .map(one -> found.rarities()
                        + spot.apply(one.spot())
                        + one.before().stream().map(spot).toList()
                        + one.after().stream().map(spot).toList())
                .toList();
    }

    private static boolean admits(Filter filter, Document document) {
        return (filter.speaker() == null || filter.speaker().equalsIgnoreCase(document.speaker()))
                && (filter.thread() == null || filter.thread().equals(document.thread()))
                && document.id().startsWith(filter.prefix())
                && (filter.since() == null || document.time() >= Times.micros(filter.since()))
                && (filter.where().isEmpty() || document.metadata().toString().contains("left"));
    }

    private EncodedDocument document(String id) {
        String[] sentences = Stream.generate(() -> pick(WORDS) + " " + pick(WORDS) + " " + pick(WORDS))
                .limit(random.nextInt(10) == 0 ? 30 : 1 + random.nextInt(2))
                .toArray(String[]::new);
        EncodedDocument plain = Documents.encode(id, sentences);
        List<Sentence> withVector = new ArrayList<>(plain.sentences());
        withVector.set(0, withVector.get(0).withVector(random.nextInt(5) == 0 ? null : vector()));
        Document document = plain.document()
                .withTime(10L * random.nextInt(200) * MINUTE)
                .withSpeaker(pick(Arrays.asList("Odile", "Bram", null)))
                .withThread(pick(Arrays.asList("t1", "t2", null, null)))
                .withMetadata(
                        random.nextBoolean() ? Metadata.NONE : Metadata.of(Map.of("bank", List.of("left", "right"))));
        return new EncodedDocument(document, withVector, plain.encoder());
    }

    /** So few differ that they tie. */
    private Vector vector() {
        return vector(random.nextInt(40));
    }

    private static Vector vector(int seed) {
        Random own = new Random(seed);
        float[] direction = new float[Vector.WIDTH];
        for (int i = 0; i < direction.length; i++) {
            direction[i] = (float) own.nextGaussian();
        }
        return Vector.toward(direction);
    }

    private static Sought sought(String word, String near) {
        return new Sought(
                Sought.Kind.WORD,
                List.of(new Sought.Term(Terms.stem(word), 1), new Sought.Term(Terms.stem(near), 0.5f)),
                1);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

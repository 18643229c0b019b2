package dev.engram.index;

import static dev.engram.index.Documents.SPACE;
import static dev.engram.index.Documents.WENT;
import static dev.engram.index.Documents.encode;
import static dev.engram.index.Documents.placeOf;
import static dev.engram.index.Documents.put;
import static dev.engram.index.Documents.storeWithSpace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.Origin;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Stage;
import dev.engram.index.internal.store.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path folder;

    private Store store;

    @BeforeEach
    void open() {
        store = storeWithSpace(folder);
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aBatchThatFailsLeavesNothing() {
        long position = store.position();
        Change stray = new Change.Put(new Space("missing", SPACE.model()), encode("b", "x"));
        assertThatThrownBy(() -> store.apply(List.of(put("a", "Mary went home"), new Change.Offset("t", 5), stray)))
                .isInstanceOf(NoSuchSpaceException.class);
        assertThat(store.position()).isEqualTo(position);
        assertThat(store.offsets()).isEmpty();
        assertThat(placeOf(store, "Mary")).isNull();
    }

    @Test
    void aSnapshotDoesNotChange() {
        store.apply(List.of(put("a", "Mary went home")));
        try (Snapshot before = store.snapshot()) {
            store.apply(List.of(put("a", "Mary went out")));
            assertThat(placeOf(store, "Mary")).isEqualTo("out");
            store.dropSpace(SPACE.name());
            assertThat(placeOf(before, "Mary")).isEqualTo("home");
        }
    }

    @Test
    void everyWriterReadsItsOwnWrites() {
        List<CompletableFuture<Void>> writers = IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; i < 25; i++) {
                                store.apply(List.of(put("d" + writer, "p" + writer + " went room" + i)));
                                assertThat(placeOf(store, "p" + writer)).isEqualTo("room" + i);
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        writers.forEach(CompletableFuture::join);
    }

    @Test
    void aModelIsKeptWhileASpaceIsBoundToIt() {
        assertThat(store.createSpaces(List.of(SPACE, new Space("second", SPACE.model())), hash -> new byte[] {1, 2, 3}))
                .isEqualTo(1);
        Space rebound = new Space("second", "model-2");
        assertThatThrownBy(() -> store.createSpace(rebound, new byte[0])).isInstanceOf(ModelMismatchException.class);
        assertThatThrownBy(() -> store.apply(List.of(new Change.Put(rebound, encode("a", "x")))))
                .isInstanceOf(ModelMismatchException.class);
        store.dropSpace("default");
        reopen();
        assertThat(store.model(SPACE.model()).orElseThrow()).containsExactly(1, 2, 3);
        store.dropSpace("second");
        assertThat(store.model(SPACE.model())).isEmpty();
    }

    @Test
    void timesOfWritingStrictlyIncrease() {
        store.apply(IntStream.range(100, 600).mapToObj(i -> put("a" + i, "x")).toList());
        reopen();
        store.apply(List.of(put("b", "x")));
        assertThat(read(space -> space.documents("", null, 1000).items()).stream()
                        .map(DocumentSummary::time)
                        .toList())
                .hasSize(501)
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyAResumableStageOutlivesTheProcess() {
        Stage temporary = Stage.temporary();
        Stage resumable = new Stage("partition-0", true);
        store.apply(List.of(
                new Change.Part(temporary, 0, encode("a", "John went out")),
                new Change.Part(resumable, 0, encode("b", "Mary went home")),
                new Change.Offset("topic-0", 1)));
        reopen();
        assertThat(placeOf(store, "Mary")).isNull();
        assertThat(store.offsets()).isEqualTo(Map.of("topic-0", 1L));
        assertThat(store.stagedParts(temporary)).isZero();
        assertThatThrownBy(() -> store.apply(List.of(new Change.LastPart(temporary, 1, put("a", "End")))))
                .hasMessage("Part 1 of a document arrived when part 0 was due");

        store.apply(List.of(new Change.LastPart(resumable, 1, put("b", "End"))));
        assertThat(placeOf(store, "Mary")).isEqualTo("home");
        assertThat(text("b")).isEqualTo("Mary went home\nEnd\n");
    }

    @Test
    void theWinnerOfAnIdDoesNotDependOnHowPartitionsAreInterleaved() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            String id = "id" + trial;
            List<List<Change>> partitions = List.of(
                    new ArrayList<>(List.of(streamed(id, "a", 10, 0, 0), streamed(id, "b", 5, 0, 1))),
                    new ArrayList<>(List.of(streamed(id, "c", 7, 1, 0), delete(id, 8, 1, 1))));
            List<Integer> turns = new ArrayList<>(List.of(0, 0, 1, 1));
            Collections.shuffle(turns, random);
            store.apply(
                    turns.stream().map(turn -> partitions.get(turn).remove(0)).toList());
            assertThat(text(id)).isEqualTo("b\n");
        }
    }

    @Test
    void longDeletesSpanBatches() {
        store.apply(IntStream.range(0, 9000)
                .mapToObj(i -> put(i % 2 + "/" + i, "Mary went r" + i))
                .toList());
        assertThat(store.deleteWhere(SPACE.name(), Filter.NONE.withPrefix("1/"), Long.MAX_VALUE)
                        .deleted())
                .isEqualTo(4500);
        assertThat(placeOf(store, "Mary")).isEqualTo("r8998");
        store.dropSpace(SPACE.name());
        store.createSpace(SPACE, new byte[0]);
        assertThat(placeOf(store, "Mary")).isNull();
    }

    @Test
    void aLongRunOfAnUnwantedTargetIsPassedOver() {
        List<String> sentences = new ArrayList<>(List.of("Mary went a", "Mary went z", "Mary went b"));
        sentences.addAll(Collections.nCopies(2000, "Mary went home"));
        store.apply(List.of(put("a", sentences.toArray(String[]::new))));
        StoredFact found = read(space -> space.latest(Symbol.of("Mary"), WENT, Order.END, Symbol.of("home")));
        assertThat(found.tuple().object().text()).isEqualTo("b");
        store.apply(List.of(put("a", "Mary went out")));
        assertThat(read(WholeSpace::stats).facts()).isEqualTo(1);
    }

    @Test
    void hugeSymbolsAreKeptApart() {
        String huge = "語".repeat(40_000);
        store.apply(List.of(put("a", huge + "a went " + huge + "x", huge + "b went " + huge + "y")));
        assertThat(placeOf(store, huge + "a")).isEqualTo(huge + "x");
        assertThat(placeOf(store, huge + "c")).isNull();
        List<Excerpt> near = read(space -> space.passages().near(huge + "y", 2));
        assertThat(near).anyMatch(found -> found.sentence().endsWith("y"));
    }

    @Test
    void aSearchHasNoSyntaxAndAnyLength() {
        String many = IntStream.range(0, 3000).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
        store.apply(List.of(put("a", "cats OR dogs"), put("b", "mice"), put("c", many)));
        assertThat(found("-mice +(ca* \"x")).containsExactly("b");
        assertThat(found("OR")).containsExactly("a");
        assertThat(found("*:*")).isEmpty();
        assertThat(found(many)).containsExactly("c");
    }

    @Test
    void inputPastALimitIsRefused() {
        assertThatThrownBy(() -> Document.of("a\nb", "x")).hasMessageContaining("control character");
        assertThatThrownBy(() -> Document.of("a".repeat(1025), "x")).hasMessageContaining("the limit is 1,024");
        assertThatThrownBy(() -> Document.of("a", "x\uD83D")).hasMessageContaining("not valid Unicode");
        assertThatThrownBy(() -> Document.of("a", "x").withTime(Long.MAX_VALUE)).hasMessageContaining("9999");
        assertThatThrownBy(() -> Document.of("a", "").withContents("", List.of(Tuple.of("a", " ", "b"))))
                .hasMessageContaining("is empty");
        assertThatThrownBy(() -> new Space("a/b", "m")).hasMessageContaining("A space's name");
        assertThatThrownBy(() -> read(space -> space.facts(null, "nonsense!", 5)))
                .isInstanceOf(InvalidInputException.class);
    }

    private String text(String id) {
        return read(space -> space.document(id).orElseThrow().text());
    }

    private List<String> found(String words) {
        return read(space -> space.passages().near(words, 10)).stream()
                .map(excerpt -> excerpt.citation().document())
                .toList();
    }

    private static Change streamed(String id, String text, long timestamp, int partition, long offset) {
        return new Change.Put(SPACE, encode(id, text), new Origin(timestamp, partition, offset));
    }

    private static Change delete(String id, long timestamp, int partition, long offset) {
        return new Change.Delete(SPACE.name(), id, new Origin(timestamp, partition, offset));
    }

    private <T> T read(Function<WholeSpace, T> read) {
        try (Snapshot snapshot = store.snapshot()) {
            return read.apply(snapshot.space(SPACE.name()));
        }
    }

    private void reopen() {
        store.close();
        store = Store.open(folder);
    }
}

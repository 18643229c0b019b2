package dev.engram.cli.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.cli.Asking;
import dev.engram.index.EngramException;
import dev.engram.index.Passage;
import dev.engram.index.Space;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.Engram;
import dev.engram.machine.Model;
import dev.engram.machine.ModelLineage;
import dev.engram.machine.SearchOptions;
import dev.engram.machine.internal.networks.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The first release wrote {@code english-store.zip} with its default model, whose copy in the store was left empty. It has
 * a chat of 300 messages and a page in the space "default", and one message in "other".
 */
@Timeout(300)
class UpgradeIT {
    static final String RELEASED_ENGLISH = "0dc45233640c9daa91736440cadd5ca6ceeefd058093a0d42122ebb6ab9de0db";

    @TempDir
    Path scratch;

    Path store;

    @BeforeEach
    void unzip() throws IOException {
        store = FormatsIT.unzip(FormatsIT.FOLDERS.resolve("1/english-store.zip"), scratch);
    }

    @Test
    void beforeItTheStoreIsSearchedByWordsAndKeepsItsFormat() throws IOException {
        try (Engram engram = Engram.open(store)) {
            assertThat(engram.operations().outdated()).containsExactly("default", "other");
            assertThat(found(engram, "beehives")).first().isEqualTo("bees");
            assertThat(found(engram, "insects")).isEmpty();
            assertThat(Asking.answers(engram, Space.DEFAULT, "Who owns the orchard?"))
                    .containsExactly("Halvard");
            assertThat(export(engram).lines()).hasSize(303);
            engram.operations().backup(scratch.resolve("backup"));
        }
        assertThat(store.resolve("FORMAT")).hasContent("engram-store 1");
    }

    @Test
    void oneThatIsCutShortGoesOnAndLosesNothing() throws Exception {
        String before;
        CompletableFuture<Integer> first;
        try (Engram engram = Engram.open(store)) {
            before = export(engram);
            first = CompletableFuture.supplyAsync(() -> engram.operations().upgrade(line -> {}));
            while (engram.operations()
                    .move(Space.DEFAULT)
                    .filter(move -> move.encoded() > 0)
                    .isEmpty()) {
                assertThat(first).isNotDone();
                Thread.sleep(2);
            }
            assertThat(found(engram, "beehives")).first().isEqualTo("bees");
        }
        assertThatThrownBy(first::join).hasCauseInstanceOf(EngramException.class);
        assertThat(store.resolve("FORMAT")).hasContent("engram-store 2");

        try (Engram engram = Engram.open(store)) {
            assertThat(engram.operations().upgrade(line -> {})).isPositive();

            assertThat(engram.operations().outdated()).isEmpty();
            assertThat(engram.spaces()).extracting(Space::model).containsOnly(ModelLineage.hashOf("english"));
            assertThat(export(engram)).isEqualTo(before);
            assertThat(found(engram, "insects")).first().isEqualTo("bees");
            assertThat(engram.operations().upgrade(line -> {})).isZero();
            assertThat(engram.operations().check(false).index()).isEmpty();
        }
    }

    @Test
    void aTaughtModelKeepsWhatItWasTaughtAndGainsVectors() throws IOException {
        byte[] released = Files.readAllBytes(FormatsIT.FOLDERS.resolve("1/taught.model"));
        Path folder = scratch.resolve("taught");
        try (Store old = Store.openOrCreate(folder)) {
            old.createSpace(new Space(Space.DEFAULT, Sha256.hex(released)), released);
        }
        try (Model model = Model.read(released, "taught");
                Engram engram = Engram.open(folder)) {
            assertThat(model.answersTo(Sha256.hex(released))).isTrue();
            engram.ingest(Space.DEFAULT, List.of(Lesson.DOCUMENTS.documents()), false, problem -> {});
            assertThat(engram.operations().outdated()).containsExactly(Space.DEFAULT);

            engram.operations().upgrade(line -> {});

            assertThat(engram.space(Space.DEFAULT).orElseThrow().model()).isEqualTo(model.hash());
            assertThat(Asking.answers(engram, Space.DEFAULT, "Where was Partb put?"))
                    .containsExactly("Biny");
            assertThat(engram.<Boolean>inspect(
                            Space.DEFAULT, view -> view.passages().hasVectors()))
                    .isTrue();
        }
    }

    private static List<String> found(Engram engram, String words) {
        return engram.search(Space.DEFAULT, words, SearchOptions.DEFAULT).stream()
                .map(Passage::document)
                .toList();
    }

    private static String export(Engram engram) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        engram.operations().export(Space.DEFAULT, lines, notice -> {});
        return lines.toString(UTF_8);
    }
}

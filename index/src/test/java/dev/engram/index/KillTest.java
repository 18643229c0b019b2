package dev.engram.index;

import static dev.engram.index.Documents.SPACE;
import static dev.engram.index.Documents.encode;
import static dev.engram.index.Documents.placeOf;
import static dev.engram.index.Documents.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Stage;
import dev.engram.index.internal.store.Store;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A child process writes without end and prints each step that was acknowledged. It is killed with SIGKILL. */
class KillTest {
    private static final int SLOTS = 7;

    @Test
    void anAcknowledgedWriteSurvivesAndNoDocumentIsSeenInPart(@TempDir Path temporary) throws Exception {
        Path folder = temporary.resolve("store");
        Random random = new Random(9);
        for (int round = 0; round < 3; round++) {
            long acknowledged = writeUntilKilled(temporary, folder, SLOTS + random.nextInt(60));
            try (Store store = Store.open(folder);
                    Snapshot snapshot = store.snapshot()) {
                long steps = store.offsets().get("steps");
                assertThat(steps).isGreaterThan(acknowledged);
                WholeSpace space = snapshot.space(SPACE.name());
                assertThat(space.stats())
                        .isEqualTo(
                                new SpaceStats(SLOTS + steps, 2 * SLOTS + steps, 0, 2 * SLOTS + steps, SPACE.model()));
                assertThat(space.facts(null, null, Limits.PAGE).items()).hasSize((int) (2 * SLOTS + steps));
                assertThat(placeOf(snapshot, "Mary")).isEqualTo("r" + (steps - 1));
                assertThat(placeOf(snapshot, "John")).isEqualTo("r" + (steps - 1));
            }
        }
    }

    private static long writeUntilKilled(Path temporary, Path folder, int steps) throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        KillTest.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader lines = child.inputReader(StandardCharsets.UTF_8)) {
            long last = Long.parseLong(lines.readLine());
            assertThatThrownBy(() -> Store.open(folder)).hasMessageContaining("in use");
            for (int i = 0; i < steps; i++) {
                last = Long.parseLong(lines.readLine());
            }
            // Unlike the process's own method, this leaves the pipe open for what was printed meanwhile.
            child.toHandle().destroyForcibly();
            return lines.lines().mapToLong(Long::parseLong).max().orElse(last);
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    public static void main(String[] arguments) {
        Store store = Documents.storeWithSpace(Path.of(arguments[0]));
        for (long step = store.offsets().getOrDefault("steps", 0L); !System.out.checkError(); step++) {
            Stage stage = Stage.temporary();
            String slot = "slot-" + step % SLOTS;
            store.apply(List.of(new Change.Part(stage, 0, encode(slot, "Mary went r" + step))));
            store.apply(List.of(
                    new Change.LastPart(stage, 1, put(slot, "John went r" + step)),
                    put("step-" + step, "Ann went r" + step),
                    new Change.Offset("steps", step + 1)));
            System.out.println(step);
        }
    }
}

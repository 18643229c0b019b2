package dev.engram.machine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.engram.index.EngramException;
import dev.engram.machine.internal.model.ModelFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFileTest {
    private static final byte[] STORIES = stories();

    @Test
    void aSavedModelLoadsAsTheSameModel(@TempDir Path folder) throws IOException {
        try (Model shipped = Model.load("stories");
                Model saved = Model.load(
                        Files.write(folder.resolve("my.model"), STORIES).toString())) {
            assertThat(saved.hash()).isEqualTo(shipped.hash()).isNotEqualTo(saved.encoderHash());
            assertThat(saved.provenance().examples()).isEqualTo(15_000);
        }
    }

    @Test
    void anyChangedByteOrLostTailIsOneClearMessage() {
        Random random = new Random(3);
        for (int trial = 0; trial < 200; trial++) {
            // Half of the damage goes to the ends, where the archive's own bookkeeping is.
            int end = random.nextBoolean() ? random.nextInt(200) : STORIES.length - 1 - random.nextInt(700);
            int place = trial % 4 < 2 ? end : random.nextInt(STORIES.length);
            byte[] damaged = Arrays.copyOf(STORIES, trial % 2 == 0 ? place : STORIES.length);
            if (trial % 2 == 1) {
                damaged[place] ^= (byte) (1 << random.nextInt(8));
            }

            assertDamaged(damaged);
        }
    }

    @Test
    void damageUnderAGoodChecksumLoadsOrIsOneClearMessage() throws IOException {
        List<String> names = new ArrayList<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(STORIES))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                names.add(entry.getName());
            }
        }
        Random random = new Random(4);
        int refused = 0;
        for (int trial = 0; trial < 150; trial++) {
            ModelFile file = ModelFile.read(STORIES, "stories");
            String name = names.get(trial % names.size());
            byte[] entry = file.bytes(name);
            // Past the eight bytes of its length, a weights entry starts with JSON too.
            entry[random.nextInt(Math.min(entry.length, 400))] = (byte) "09-,]}\"x".charAt(random.nextInt(8));
            byte[] bytes = file.putBytes(name, trial % 10 == 0 ? "null".getBytes(UTF_8) : entry)
                    .toBytes();

            Throwable thrown =
                    catchThrowable(() -> Model.read(bytes, "my.model").close());

            if (thrown != null) {
                assertThat(thrown).as(name).isInstanceOf(EngramException.class).hasMessageContaining("my.model");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(50);
    }

    @Test
    void aNewerFormatAsksForAnUpgrade() {
        byte[] newer = ModelFile.create()
                .put("engram-model.json", Map.of("format", ModelFile.FORMAT + 1))
                .toBytes();

        assertThatThrownBy(() -> Model.read(newer, "next.model")).hasMessageContainingAll("next.model", "Upgrade");
    }

    @Test
    void anUnknownNameListsTheShippedModels() {
        assertThatThrownBy(() -> Model.load("storys"))
                .isInstanceOf(EngramException.class)
                .hasMessageContainingAll("storys", "(english, stories)");
    }

    private static void assertDamaged(byte[] bytes) {
        assertThatThrownBy(() -> Model.read(bytes, "my.model"))
                .isInstanceOf(EngramException.class)
                .hasMessageStartingWith("The model my.model is damaged")
                .hasMessageNotContaining("\n");
    }

    private static byte[] stories() {
        try (Model model = Model.load("stories")) {
            return model.bytes();
        }
    }
}

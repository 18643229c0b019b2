package dev.engram.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.internal.store.Backup;
import dev.engram.index.internal.store.Store;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to one file, a store or a backup ends whole, or in a loud stop with a remedy. */
class DamageTest {
    private static final int DOCUMENTS = 18;
    private static final String REMEDY = "(?s).*(Restore a backup|Use another backup|newer Engram|Write the line).*";

    private enum Harm {
        FLIP,
        CUT,
        CUT_END,
        REMOVE;

        void to(Path file, Random random) throws IOException {
            byte[] bytes = Files.readAllBytes(file);
            if (this == REMOVE) {
                Files.delete(file);
            } else if (bytes.length > 0) {
                int at = random.nextInt(bytes.length);
                if (this == FLIP) {
                    bytes[at] ^= (byte) (1 << random.nextInt(8));
                }
                int length = this == FLIP ? bytes.length : this == CUT ? at : Math.max(0, bytes.length - 1 - at % 12);
                Files.write(file, Arrays.copyOf(bytes, length));
            }
        }
    }

    @TempDir
    Path temporary;

    Path closed;
    Path killed;
    Path backup;
    int copies;

    /** What a kill leaves is what the files hold while the store is open. Half of the writes are then only in the log. */
    @BeforeEach
    void write() throws IOException {
        closed = temporary.resolve("closed");
        backup = temporary.resolve("backup");
        try (Store store = Documents.storeWithSpace(closed)) {
            write(store, 0);
        }
        try (Store store = Store.open(closed)) {
            write(store, DOCUMENTS / 2);
            killed = copyAtOneMoment(closed);
            Backup.write(store, backup);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"closed", "killed", "backup"})
    void noHarmToAnyKindOfFileGoesUnnoticed(String name) throws IOException {
        long seed = Long.getLong("seed", 1);
        Random random = new Random(seed);
        Path original =
                Map.of("closed", closed, "killed", killed, "backup", backup).get(name);
        Map<String, List<Path>> kinds = files(original).stream()
                .map(original::relativize)
                .collect(Collectors.groupingBy(DamageTest::kind, TreeMap::new, Collectors.toList()));
        assertThat(kinds)
                .containsKeys("rocksdb/.sst", "rocksdb/.blob", "rocksdb/.log", "rocksdb/MANIFEST-", "rocksdb/CURRENT");
        int stops = 0;
        for (List<Path> kind : kinds.values()) {
            for (Harm harm : Harm.values()) {
                Path file = kind.get(random.nextInt(kind.size()));
                Path copy = copy(original);
                harm.to(copy.resolve(file), random);
                String outcome = outcome(copy, name.equals("backup"));
                assertThat(outcome).as("%s to %s, seed %d", harm, file, seed).matches("whole|" + REMEDY);
                stops += outcome.equals("whole") ? 0 : 1;
            }
        }
        assertThat(stops).isPositive();
    }

    @Test
    void aClosedStoreHasNothingInItsLog() throws IOException {
        assertThat(log(closed)).isEmptyFile();
    }

    @Test
    void aTornLastWriteIsNoDamage() throws IOException {
        byte[] log = Files.readAllBytes(log(killed));
        // A record starts with four bytes of checksum, two of length and one of type.
        byte[] garbled = Arrays.copyOf(log, 7 + (log[4] & 0xFF) + ((log[5] & 0xFF) << 8));
        Arrays.fill(garbled, garbled.length / 2, garbled.length, (byte) 0x55);
        for (byte[] tail : List.of(Arrays.copyOf(log, 3), Arrays.copyOf(log, 30), new byte[100], garbled)) {
            Path copy = copy(killed);
            Files.write(log(copy), tail, StandardOpenOption.APPEND);

            assertThat(outcome(copy, false)).isEqualTo("whole");
        }
    }

    @Test
    void aStopChangesNothingUntilTheLossIsAccepted() throws IOException {
        byte[] log = Files.readAllBytes(log(killed));
        log[log.length / 2] ^= 1;
        Files.write(log(killed), log);
        List<Path> before = files(killed);

        assertThat(outcome(killed, false)).contains("has lost writes", "--accept-loss");
        assertThat(files(killed)).isEqualTo(before);
        Files.delete(killed.resolve("POSITION"));
        assertThat(outcome(killed, false)).contains("log is wrong");

        Store.acceptLoss(killed);
        try (Store store = Store.open(killed)) {
            Findings found = store.check(false);
            assertThat(found.documents()).isStrictlyBetween(DOCUMENTS / 2L, (long) DOCUMENTS);
            assertThat(found.truth()).isEmpty();
            assertThat(found.index()).isEmpty();
        }
    }

    @Test
    void anIndexOfAnyLayoutThatIsAheadProvesALoss() throws IOException {
        Files.delete(killed.resolve("POSITION"));
        Files.write(log(killed), new byte[0]);
        Documents.removeLucene(killed);
        Files.move(closed.resolve("lucene"), killed.resolve("lucene"));
        try (Directory directory = FSDirectory.open(killed.resolve("lucene"));
                IndexWriter writer =
                        new IndexWriter(directory, new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE))) {
            Map<String, String> data =
                    new HashMap<>(SegmentInfos.readLatestCommit(directory).getUserData());
            data.put("layout", "1");
            writer.setLiveCommitData(data.entrySet());
        }

        assertThat(outcome(killed, false)).contains("ends at position 10, and had reached 19");
    }

    @Test
    void aDamagedStoreIsNotBackedUp() throws IOException {
        Path model = files(closed).stream()
                .filter(file -> file.toString().endsWith(".blob"))
                .findFirst()
                .orElseThrow();
        byte[] bytes = Files.readAllBytes(model);
        // The file ends in the model and a footer of 32 bytes.
        bytes[bytes.length - 33] ^= 1;
        Files.write(model, bytes);

        try (Store store = Store.open(closed)) {
            assertThatThrownBy(() -> Backup.write(store, temporary.resolve("bad")))
                    .hasMessageContaining("is damaged");
        }
    }

    @Test
    void aBackupWhoseListHasLostLinesIsRefused() throws IOException {
        List<String> lines = Files.readAllLines(backup.resolve("SHA256SUMS"));
        for (int kept = 0; kept < lines.size(); kept++) {
            Files.write(backup.resolve("SHA256SUMS"), lines.subList(0, kept));

            assertThat(outcome(backup, true)).contains("SHA256SUMS lacks");
        }
    }

    private String outcome(Path folder, boolean isBackup) {
        Path path = isBackup ? temporary.resolve("restored-" + copies++) : folder;
        try {
            if (isBackup) {
                Backup.restore(folder, path);
            }
            try (Store store = Store.openOrCreate(path)) {
                Findings found = store.check(false);
                if (!found.truth().isEmpty()) {
                    return found.truth() + " Restore a backup.";
                }
                boolean whole = found.documents() == DOCUMENTS
                        && found.index().isEmpty()
                        && Arrays.equals(store.model(Documents.SPACE.model()).orElseThrow(), new byte[] {1, 2, 3})
                        && IntStream.range(0, DOCUMENTS)
                                .allMatch(i -> ("r" + i).equals(Documents.placeOf(store, "p" + i)));
                return whole ? "whole" : "silently " + found;
            }
        } catch (EngramException e) {
            return e.getMessage();
        }
    }

    private static void write(Store store, int first) {
        for (int i = first; i < first + DOCUMENTS / 2; i++) {
            store.apply(List.of(Documents.put("d" + i, "p" + i + " went r" + i)));
        }
    }

    /** Lucene's files but one are alike to a store, which verifies them all. */
    private static String kind(Path file) {
        String name = file.toString().replace(File.separatorChar, '/').replaceAll("\\d|\\.old.*", "");
        return name.startsWith("lucene/") ? name.startsWith("lucene/segments") ? "commit" : "segment" : name;
    }

    private static Path log(Path store) throws IOException {
        return files(store).stream()
                .filter(file -> file.toString().endsWith(".log"))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** RocksDB merges files in the background. */
    private Path copyAtOneMoment(Path folder) throws IOException {
        while (true) {
            try {
                List<Path> before = files(folder);
                Path copy = copy(folder);
                if (files(folder).equals(before)) {
                    return copy;
                }
            } catch (NoSuchFileException | UncheckedIOException e) {
                // A file went away meanwhile.
            }
        }
    }

    private Path copy(Path folder) throws IOException {
        Path copy = temporary.resolve("copy-" + copies++);
        for (Path file : files(folder)) {
            Path target = copy.resolve(folder.relativize(file));
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
        return copy;
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}

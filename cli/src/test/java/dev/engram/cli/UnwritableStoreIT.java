package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A closed store on a full or read-only disk. Each test has a small disk of its own, which it reaches through {@code /proc}. */
@Timeout(300)
class UnwritableStoreIT extends EndToEnd {
    private static final String STORE = " --store disk/store";

    private Process owner;
    private Launcher inside;
    private Path disk;

    @BeforeEach
    void mount() throws Exception {
        Path point = Files.createDirectory(folder.resolve("disk")).toRealPath();
        owner = new ProcessBuilder(
                        "sh", "-c", "exec unshare -rm sh -c 'mount -t tmpfs -o size=24m none disk && echo && exec cat'")
                .directory(folder.toFile())
                .start();
        assumeTrue(owner.getInputStream().read() >= 0, "this machine does not let a process mount a disk of its own");
        inside = engram.under(enter().toArray(String[]::new));
        disk = Path.of("/proc/" + owner.pid() + "/root" + point);
    }

    @AfterEach
    void unmount() throws InterruptedException {
        owner.destroyForcibly().waitFor();
    }

    @Test
    void aFullDiskIsReadByManyAtOnceAndWrittenWhenItHasRoom() throws Exception {
        Served killed = Served.of(inside.start(("serve --port 0 --model stories" + STORE).split(" ", -1)));
        killed.call("PUT", "documents/mary", "{'text': 'Mary went to the garden.'}");
        killed.running().kill();
        fill();

        Served served = Served.of(inside.start(("serve --port 0" + STORE).split(" ", -1)));
        assertThat(served.send("PUT", "documents/mary", "{'text': 'Mary went to the office.'}")
                        .body())
                .contains("507", "is full");
        assertThat(run("ask Where is Mary?").ok()).startsWith("garden");
        assertThat(run("export").ok()).contains("Mary went to the garden.");
        run("backup saved").ok();
        engram.run("restore", "saved").ok();
        assertThat(engram.run("search", "garden").ok()).contains("Mary went to the garden.");

        Files.delete(disk.resolve("filler"));
        assertThat(served.whereIsMaryAfter("Mary went to the kitchen.", served)).isEqualTo("kitchen");
        assertThat(run("check").ok()).contains("sound");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStoreOfTheFirstReleaseIsReadWithAnIndexThatIsMadeElsewhere(boolean full) throws Exception {
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/formats/1/english-store.zip"));
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, Path.of(disk + "/store" + entry));
            }
        }
        if (full) {
            fill();
        } else {
            List<String> command = new ArrayList<>(enter());
            command.addAll(List.of("mount", "-o", "remount,bind,ro", "disk"));
            assertThat(new ProcessBuilder(command).inheritIO().start().waitFor())
                    .isZero();
        }

        assertThat(run("search beehives").ok()).contains("bees");
        assertThat(run("export").ok().lines()).hasSize(303);
        run("backup saved").ok();
        assertThat(run("delete bees").err()).contains(full ? "is full" : "is read-only");
        assertThat(disk.resolve("store/FORMAT")).hasContent("engram-store 1");
    }

    private List<String> enter() {
        return List.of("nsenter", "-t", Long.toString(owner.pid()), "-U", "-m", "--preserve-credentials", "-w");
    }

    private Launcher.Result run(String command) throws Exception {
        return inside.run((command + STORE).split(" ", -1));
    }

    private void fill() {
        assertThatThrownBy(() -> Files.write(disk.resolve("filler"), new byte[24 << 20]))
                .hasMessageContaining("No space");
    }
}

package dev.engram.benchmarks.stream;

import dev.engram.index.EngramException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;

/** One process of the packaged command, started as a user would start it, which can be harmed and started again. */
public final class Member implements AutoCloseable {
    private final String name;
    private final ProcessBuilder command;
    private final Path folder;
    private Process process;

    public Member(String name, Path jar, Path folder, List<String> javaOptions, List<String> arguments)
            throws IOException {
        this.name = name;
        this.folder = Files.createDirectories(folder.resolve(name));
        Path app = jar.toAbsolutePath().resolveSibling("");
        List<String> words = new ArrayList<>(List.of(launcher(app).toString()));
        words.addAll(arguments);
        command = new ProcessBuilder(words)
                .directory(this.folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(this.folder.resolve("log").toFile());
        command.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "ENGRAM_APP", app.toString(),
                        "JAVA_OPTS", "-Djava.io.tmpdir=" + scratch() + " " + String.join(" ", javaOptions)));
        process = launch();
    }

    public long pid() {
        return process.pid();
    }
    /** Kills it, as {@code kill -9}, and starts it again with what it had on disk, or with nothing. */
    void restart(boolean wiped) throws IOException {
        close();
        if (wiped) {
            IOUtils.rm(folder.resolve("engram-data"));
        }
        process = launch();
    }

    /** Sends {@code STOP} or {@code CONT}. */
    void signal(String signal) throws IOException {
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid())
                .start()
                .onExit()
                .join();
    }

    /** As a supervisor would. Only a process that started while the broker was down has a reason to end. */
    public void revive() throws IOException {
        if (process.isAlive()) {
            return;
        }
        List<String> log = Files.readAllLines(folder.resolve("log"));
        if (log.isEmpty() || !log.get(log.size() - 1).contains("does not answer")) {
            throw new EngramException(name + " stopped by itself:\n" + String.join("\n", log));
        }
        process = launch();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private Path scratch() {
        return folder.resolve("tmp");
    }

    /** A killed JVM leaves its unpacked native libraries behind. */
    private Process launch() throws IOException {
        if (Files.exists(scratch())) {
            IOUtils.rm(scratch());
        }
        Files.createDirectory(scratch());
        return command.start();
    }

    /** That of the checkout in which it was built. */
    private static Path launcher(Path app) {
        return Stream.iterate(app, Objects::nonNull, Path::getParent)
                .map(folder -> folder.resolve("src/release/bin/engram"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new EngramException(app + " is in no checkout of Engram."));
    }
}

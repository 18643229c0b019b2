package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.ingest.json.JsonFields;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the packaged command as a child process in a folder, and kills what is left running when it is closed. */
final class Launcher implements AutoCloseable {
    record Result(int status, String out, String err) {
        /** The results of a run that succeeded. */
        String ok() {
            assertThat(status).as(err).isZero();
            return out;
        }

        JsonNode json() {
            return JsonFields.parse(ok()).object();
        }

        void failedWith(String cause) {
            assertThat(status).as(err).isEqualTo(1);
            assertThat(out).isEmpty();
            assertThat(err.lines().filter(line -> !line.matches("Device: .*|.* \\(\\d+ s\\)")))
                    .singleElement()
                    .asString()
                    .startsWith("engram: ")
                    .contains(cause);
        }
    }

    record Running(Process process, Path out, Path err) {
        Result finish() throws IOException, InterruptedException {
            return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
        }

        /** Waits for a line of standard error, and returns what follows the given start of it. */
        String awaitLine(String start) throws IOException, InterruptedException {
            while (true) {
                boolean alive = process.isAlive();
                String text = Files.readString(err);
                int at = text.indexOf(start);
                if (at >= 0 && text.indexOf('\n', at) > 0) {
                    return text.substring(at + start.length(), text.indexOf('\n', at));
                }
                assertThat(alive).as(text).isTrue();
                Thread.sleep(50);
            }
        }

        void kill() throws InterruptedException {
            process.destroyForcibly().waitFor();
        }
    }

    private final List<Process> processes;
    private final List<String> wrapper;
    private final Path folder;

    Launcher(Path folder) {
        this(folder, List.of(), new ArrayList<>());
    }

    private Launcher(Path folder, List<String> wrapper, List<Process> processes) {
        this.folder = folder;
        this.wrapper = wrapper;
        this.processes = processes;
    }

    /** One that starts Java by way of another command, such as {@code env}. */
    Launcher under(String... command) {
        return new Launcher(folder, List.of(command), processes);
    }

    Result run(String... arguments) throws IOException, InterruptedException {
        return pipe("", arguments);
    }

    Result pipe(String input, String... arguments) throws IOException, InterruptedException {
        Running running = start(arguments);
        try (OutputStream stdin = running.process().getOutputStream()) {
            stdin.write(input.getBytes(UTF_8));
        }
        return running.finish();
    }

    Running start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // A killed JVM leaves its unpacked native libraries behind.
                "-Djava.io.tmpdir=" + folder,
                "-jar",
                System.getProperty("engram.jar")));
        command.addAll(0, wrapper);
        command.addAll(List.of(arguments));
        Path out = Files.createTempFile(folder, "out", "");
        Path err = Files.createTempFile(folder, "err", "");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        processes.add(process);
        return new Running(process, out, err);
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}

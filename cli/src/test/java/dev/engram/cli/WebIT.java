package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.broker.BrokerProcess;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs what is in {@code src/test/web}. Without Node or Chromium it says what it skips, and in CI it fails instead. */
@Timeout(900)
class WebIT {
    private static final Path FOLDER = Path.of("src", "test", "web");
    private static final Path JAR = Path.of(System.getProperty("engram.jar")).toAbsolutePath();

    @BeforeAll
    static void install() throws Exception {
        run(Map.of(), need("npm", "the console's and MCP's tests and checks"), "ci", "--no-audit", "--no-fund");
    }

    @Test
    void theConsoleIsFormattedAndWellTyped() throws Exception {
        run(Map.of(), "npm", "run", "check");
    }

    @Test
    void theOfficialClientUsesMcp() throws Exception {
        run(Map.of(), "node", "--test", "mcp.test.js");
    }

    @Test
    void theConsoleWorksInChromium() throws Exception {
        String screenshots = JAR.getParent().resolveSibling("screenshots").toString();
        run(
                Map.of(
                        "CHROMIUM",
                        need("chromium", "the console's tests"),
                        "SCREENSHOTS",
                        screenshots,
                        "KAFKA",
                        BrokerProcess.servers()),
                "node",
                "--test",
                "console.test.js");
    }

    private static String need(String program, String tests) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isEmpty()) {
            assertThat(System.getenv("CI")).as("CI needs " + program).isNull();
            System.out.println("SKIPPED " + tests + ": there is no " + program + " on the PATH.");
        }
        return found.orElseGet(Assumptions::abort).toString();
    }

    private static void run(Map<String, String> environment, String... command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(FOLDER.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        builder.environment().put("ENGRAM_JAR", JAR.toString());
        builder.environment()
                .put(
                        "ENGRAM_JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}

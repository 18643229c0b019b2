package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.ingest.json.JsonFields;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Several processes on one store, with no service set up. */
class SharingIT extends EndToEnd {
    private record Agent(Launcher.Running running) {
        String call(String tool, String arguments) throws IOException, InterruptedException {
            long before = responses().size();
            tell(
                    running,
                    "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': '" + tool
                            + "', 'arguments': " + arguments + "}}");
            while (responses().size() == before) {
                assertThat(running.process().isAlive())
                        .as(Files.readString(running.err()))
                        .isTrue();
                Thread.sleep(20);
            }
            JsonNode result =
                    JsonFields.parse(responses().get((int) before)).object().get("result");
            assertThat(result.path("isError").asBoolean()).as(result.toString()).isFalse();
            return result.at("/content/0/text").asText();
        }

        void remember(String text) throws IOException, InterruptedException {
            call("remember", "{'text': '" + text + "'}");
        }

        String whereIsMary() throws IOException, InterruptedException {
            return call("ask", "{'question': 'Where is Mary?'}");
        }

        void quit() throws IOException, InterruptedException {
            running.process().getOutputStream().close();
            running.finish().ok();
            assertThat(running.err()).isEmptyFile();
        }

        private List<String> responses() throws IOException {
            String out = Files.readString(running.out());
            return out.substring(0, out.lastIndexOf('\n') + 1).lines().toList();
        }
    }

    @Test
    void agentsAndCommandsShareAStoreWhoeverQuitsOrIsKilled() throws Exception {
        Agent first = agent();
        first.remember("Mary went to the garden.");
        Agent second = agent();
        Agent third = agent();
        assertThat(second.whereIsMary()).startsWith("garden");
        third.remember("Mary went to the office.");
        assertThat(first.whereIsMary()).startsWith("office");
        assertThat(engram.run("backup", "copy").ok()).contains("Backed up");
        assertThat(engram.run("check").ok()).contains("sound: 2 documents");

        first.quit();
        second.remember("Mary went to the kitchen.");
        assertThat(third.whereIsMary()).startsWith("kitchen");

        second.running().kill();
        third.remember("Mary went to the hallway.");
        assertThat(engram.run("check").ok()).contains("sound: 4 documents");
        third.quit();
    }

    @Test
    void processesThatStartTogetherOnANewStoreAllSucceed() throws Exception {
        List<Launcher.Running> all = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            engram.write("in/" + i + ".txt", "Mary went to the garden.");
            all.add(engram.start("ingest", "--model", "stories", "in/" + i + ".txt"));
        }
        for (Launcher.Running running : all) {
            assertThat(running.finish().ok()).startsWith("Stored 1 document");
        }
        assertThat(engram.run("check").ok()).contains("sound: 4 documents");
    }

    @Test
    void aCommandGoesOnWhenItsHolderIsKilledAndThenServesOthers() throws Exception {
        Agent holder = agent();
        holder.remember("John went to the office.");
        Launcher.Running piped = engram.start("ingest", "--format", "jsonl", "-");
        tell(piped, "{'text': 'Mary went to the garden.'}");
        while (!holder.whereIsMary().startsWith("garden")) {
            Thread.sleep(100);
        }

        holder.running().kill();
        tell(piped, "{'text': 'Mary went to the kitchen.'}");
        Agent later = agent();
        while (!later.whereIsMary().startsWith("kitchen")) {
            Thread.sleep(100);
        }
        piped.process().getOutputStream().close();

        assertThat(piped.finish().ok()).startsWith("Stored 2 documents");
        assertThat(later.whereIsMary()).startsWith("kitchen");
    }

    @Test
    void serveTakesTheStoreFromAgentsWhoGoOnWithoutItAfterwards() throws Exception {
        Agent first = agent();
        first.remember("Mary went to the garden.");
        Agent second = agent();
        assertThat(second.whereIsMary()).startsWith("garden");

        Served served = Served.start(engram, "serve");
        assertThat(served.whereIsMaryAfter("Mary went to the office.", served)).isEqualTo("office");
        assertThat(first.whereIsMary()).startsWith("office");
        engram.run("serve", "--port", "0").failedWith(served.url());

        served.stop();
        first.remember("Mary went to the kitchen.");
        assertThat(second.whereIsMary()).startsWith("kitchen");
        assertThat(first.whereIsMary()).startsWith("kitchen");
    }

    @Test
    void anotherCommandsNewSpaceDoesNotGetTheHoldersModel() throws Exception {
        agent().remember("Mary went to the garden.");
        engram.write("a.txt", "Team Orchid owns billing.");

        engram.run("ingest", "--space", "notes", "a.txt").ok();

        assertThat(engram.run("ask", "--space", "notes", "Who owns billing?").ok())
                .startsWith("Team Orchid");
    }

    @Test
    void onlyTheOwnerHasTheKeyAndNothingIsSentToAKilledHoldersPort() throws Exception {
        Agent first = agent();
        first.remember("Mary went to the garden.");
        Agent second = agent();
        second.whereIsMary();
        Path announcement = folder.resolve("engram-data/scratch/service");
        String address = Files.readAllLines(announcement).get(0);
        Served service = new Served(first.running(), address);

        assertThat(address).startsWith("http://127.0.0.1:");
        assertThat(Files.getPosixFilePermissions(announcement)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        for (String path : List.of("documents", "/v1/backup", "/mcp", "/q/metrics")) {
            assertThat(service.send("GET", path, "").statusCode()).isEqualTo(401);
        }
        assertThat(service.send("GET", "documents", "", "Authorization", "Bearer engram_")
                        .statusCode())
                .isEqualTo(401);

        first.running().kill();
        try (ServerSocketChannel successor = ServerSocketChannel.open()) {
            successor.bind(new InetSocketAddress(
                    InetAddress.getLoopbackAddress(), URI.create(address).getPort()));
            successor.configureBlocking(false);
            assertThat(second.whereIsMary()).startsWith("garden");
            assertThat(successor.accept()).isNull();
        }
    }

    private Agent agent() throws IOException {
        return new Agent(engram.start("mcp", "--model", "stories"));
    }

    /** In the line, ' stands for ". */
    private static void tell(Launcher.Running running, String line) throws IOException {
        running.process().getOutputStream().write((line.replace('\'', '"') + "\n").getBytes(UTF_8));
        running.process().getOutputStream().flush();
    }
}

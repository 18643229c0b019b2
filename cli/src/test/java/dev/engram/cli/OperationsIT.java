package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.networks.Sha256;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperationsIT extends EndToEnd {
    @Test
    void commandsWorkThroughTheServiceThatHoldsTheirStoreAndGiveTheSameResults() throws Exception {
        engram.write("notes/a.md", "# Monday\n\n**Mary** went to the garden.\n");
        engram.write("notes/b; c&d.txt", "John went to the office.\n".repeat(4000));
        engram.write("notes/gone.txt", "Daniel went to the office.");
        Served served = Served.start(engram, "serve");

        assertThat(engram.run("ingest", "--model", "stories", "notes").ok()).startsWith("Stored 3 documents");
        Files.delete(folder.resolve("notes/gone.txt"));
        assertThat(engram.run("ingest", "--sync", "--url", served.url(), "notes")
                        .ok())
                .contains("Stored 0 documents", "Unchanged: 2", "Deleted: 1");
        engram.run("ingest", "--model", "english", "notes").failedWith("model");
        assertThat(engram.run("check").ok()).contains("sound: 2 documents, 4,001 facts");
        engram.run("backup", "monday").ok();
        engram.run("restore", "monday", "--store", "restored").ok();

        for (String command : List.of(
                "ask --json Where is Mary?",
                "ask --as-of 2001-01-01 Where is Mary?",
                "search garden",
                "facts --limit 2 John",
                "documents",
                "documents notes/a.md",
                "export")) {
            assertThat(engram.run(command.split(" ", -1)).ok())
                    .isNotEmpty()
                    .isEqualTo(engram.run((command + " --store restored").split(" ", -1))
                            .ok());
        }
        assertThat(engram.run("delete", "notes/b; c&d.txt", "none").ok()).startsWith("Deleted 1 document.");
        engram.run("purge").ok();
        engram.write("tasks.csv", "Task,Due\nPaint,03/04/2025\nWire,05/02/2025\n");
        engram.run("ingest", "--dates", "dmy", "tasks.csv").ok();
        assertThat(engram.run("run", "(table \"tasks\") (argmax v0 Due) (hop v1 Task)")
                        .ok())
                .startsWith("Paint")
                .contains("  Paint | 03/04/2025  [", "/tasks.csv, row 1: Due, Task]");
        served.stop();
        assertThat(engram.run("ingest", "notes").ok()).contains("Stored 1 document", "Unchanged: 1");
        engram.run("stats", "--url", served.url()).failedWith("No service answers");
    }

    @Test
    void anAgentStartsOnANewSpaceOfAServiceWithTheModelThatItNames() throws Exception {
        Served served = Served.start(engram, "serve");
        String call =
                "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/call\", \"params\": {\"name\": \"%s\", \"arguments\": %s}}\n";
        String ask = call.formatted("ask", "{\"question\": \"Where is Mary?\", \"as_of\": \"\", \"table\": \"\"}");
        String remember =
                call.formatted("remember", "{\"text\": \"Mary went to the garden.\", \"id\": \"\", \"time\": \"\"}");

        assertThat(engram.pipe(ask, "mcp", "--space", "notes").ok())
                .contains("Nothing has been remembered", "\"isError\":false");
        assertThat(engram.pipe(remember + ask, "mcp", "--space", "notes", "--model", "stories")
                        .ok())
                .contains("garden")
                .doesNotContain("\"isError\":true");
        assertThat(engram.run("stats", "--space", "notes").ok()).contains("(stories)");
        assertThat(engram.run("delete", "--space", "notes", "--prefix", "other/", "--before", "9000-01-01")
                        .ok())
                .startsWith("Deleted 0");
        served.stop();
    }

    @Test
    void sigtermLetsARequestInFlightFinish() throws Exception {
        Served served = Served.start(engram, "serve --model stories");
        String body = "{\"text\": \"Mary went to the garden.\"}";
        try (Socket socket = new Socket(
                        InetAddress.getLoopbackAddress(),
                        URI.create(served.url()).getPort());
                BufferedReader replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))) {
            socket.getOutputStream()
                    .write(("PUT /v1/spaces/default/documents/a HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
                                    + "Content-Length: " + body.length() + "\r\n\r\n")
                            .getBytes(UTF_8));
            assertThat(replies.readLine() + replies.readLine()).isEqualTo("HTTP/1.1 100 Continue");

            served.running().process().destroy();
            while (served.send("GET", "stats", "").statusCode() != 503) {
                Thread.sleep(20);
            }
            socket.getOutputStream().write(body.getBytes(UTF_8));

            assertThat(replies.readLine()).isEqualTo("HTTP/1.1 200 OK");
        }
        served.stop();
        assertThat(engram.run("ask", "Where is Mary?").ok()).startsWith("garden");
    }

    @Test
    void aLocalMoveToAnotherModelGoesOnAfterAKill() throws Exception {
        engram.write("a.jsonl", "{\"text\": \"Mary went to the garden.\"}\n".repeat(30_000));
        engram.run("ingest", "--model", "stories", "a.jsonl").ok();
        try (Model stories = Model.load("stories")) {
            byte[] other = ModelFile.read(stories.bytes(), "stories")
                    .put("note.json", "x")
                    .toBytes();
            Files.write(folder.resolve("other.model"), other);
        }
        Served served = Served.start(engram, "serve");
        Launcher.Running moving = engram.start("reencode", "--model", "other.model");
        while (served.json("GET", "reencode", "").at("/move/encoded").asInt() == 0) {
            Thread.sleep(10);
        }

        served.running().kill();

        assertThat(moving.finish().status()).isEqualTo(1);
        String moved = engram.run("reencode", "--model", "other.model").ok();
        JsonNode stats = engram.run("stats", "--json").json();
        assertThat(moved)
                .contains(
                        Sha256.hex(Files.readAllBytes(folder.resolve("other.model"))),
                        stats.get("model").asText());
        assertThat(stats.get("facts").asInt()).isEqualTo(30_000);
    }

    /** The service gets a small disk of its own, which the test reaches through {@code /proc}. */
    @Test
    void aFullDiskRefusesWritesLosesNothingAndRecoversByItself() throws Exception {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        String mount = "unshare -rm sh -c 'mount -t tmpfs -o size=48m none disk && exec \"$@\"' sh \"$@\"";
        assumeTrue(
                new ProcessBuilder("sh", "-c", mount, "sh", "true")
                                .directory(folder.toFile())
                                .start()
                                .waitFor()
                        == 0,
                "this machine does not let a process mount a disk of its own");
        Served served = Served.of(engram.under("sh", "-c", "exec " + mount, "sh")
                .start("serve", "--port", "0", "--model", "stories", "--store", "disk/store"));
        assertThat(served.whereIsMaryAfter("Mary went to the garden.", served)).isEqualTo("garden");
        served.call("PUT", "documents/john", "{'text': 'John went to the office.'}");
        served.call("GET", "stats", "");
        Path filler = Path.of("/proc/" + served.running().process().pid() + "/root" + disk.toRealPath() + "/filler");

        assertThatThrownBy(() -> Files.write(filler, new byte[48 << 20])).hasMessageContaining("No space");

        assertThat(served.send("PUT", "documents/mary", "{'text': 'Mary went to the office.'}")
                        .body())
                .contains("507", "is full");
        assertThat(served.call("POST", "ask", "{'question': 'Where is Mary?'}")).contains("garden");
        // Deletes are let through, so they find the disk itself full, once its last page is.
        int status = 200;
        while (status == 200) {
            status = served.send("DELETE", "documents/john", "").statusCode();
        }
        assertThat(status).isEqualTo(507);

        Files.delete(filler);

        assertThat(served.whereIsMaryAfter("Mary went to the kitchen.", served)).isEqualTo("kitchen");
        served.call("DELETE", "documents/john", "");
        assertThat(served.call("POST", "/v1/check", "")).contains("\"documents\":1,", "\"truth\":[],\"index\":[]");
    }
}

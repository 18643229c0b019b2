package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.ingest.json.JsonFields;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** A service that runs as a child process, and requests to it. */
record Served(Launcher.Running running, String url) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The command is {@code serve} or {@code encode}, with its options. */
    static Served start(Launcher engram, String command) throws IOException, InterruptedException {
        return of(engram.start((command + " --port 0").split(" ", -1)));
    }

    static Served of(Launcher.Running running) throws IOException, InterruptedException {
        return new Served(running, running.awaitLine("Listening on ").replaceFirst("\\.( .*)?$", ""));
    }

    /** A path that does not start with a slash is in the default space. In the body, ' stands for ". */
    HttpResponse<String> send(String method, String path, String body, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(url + (path.startsWith("/") ? "" : "/v1/spaces/default/") + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        return HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** Tries again for as long as the service says that it cannot yet. */
    String call(String method, String path, String body) throws IOException, InterruptedException {
        HttpResponse<String> response = send(method, path, body);
        while (response.statusCode() == 503 || response.statusCode() == 507) {
            Thread.sleep(200);
            response = send(method, path, body);
        }
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
        return response.body();
    }

    JsonNode json(String method, String path, String body) throws IOException, InterruptedException {
        return JsonFields.parse(call(method, path, body)).object();
    }

    /** Writes where Mary went, and asks another service, or this one, where she is after that. */
    String whereIsMaryAfter(String text, Served asked) throws IOException, InterruptedException {
        JsonNode position =
                json("PUT", "documents/mary", "{'text': '" + text + "'}").get("position");
        return asked.json(
                        "POST", "ask", "{'question': 'Where is Mary?', 'min_confidence': 0, 'after': " + position + "}")
                .at("/answers/0/text")
                .asText();
    }

    /** Sends SIGTERM, and expects a quiet end. */
    void stop() throws IOException, InterruptedException {
        running.process().destroy();
        Launcher.Result stopped = running.finish();
        assertThat(stopped.out()).isEmpty();
        assertThat(stopped.err()).doesNotContain("Exception", "WARN", "ERROR");
    }
}

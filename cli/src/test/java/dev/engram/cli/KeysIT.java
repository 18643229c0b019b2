package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.ingest.json.JsonFields;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeysIT extends EndToEnd {
    private static final Set<String> ADMIN_ONLY =
            Set.of("upgrade", "getUpgrade", "dropSpace", "reencode", "switchToTaughtModel", "backup", "check", "purge");

    @Test
    void everyRouteRefusesNoKeyAWrongKeyAnotherSpacesKeyAndTooSmallARight() throws Exception {
        String root = key("root", "admin", "*");
        String stranger = key("stranger", "admin", "other,team-*");
        String reader = key("reader", "read", "*");
        String writer = key("writer", "write", "team");
        Served served = Served.start(engram, "serve --model stories --keys keys.jsonl");
        assertThat(status(served, "PUT", "/v1/spaces/team/documents/a", writer)).isEqualTo(200);
        JsonNode paths = JsonFields.parse(
                        send(served, "GET", "/q/openapi?format=json", reader).body())
                .object()
                .get("paths");

        int walked = 0;
        for (Map.Entry<String, JsonNode> route : paths.properties()) {
            String path = route.getKey().replace("{space}", "team").replace("{id}", "a");
            for (Map.Entry<String, JsonNode> operation : route.getValue().properties()) {
                String id = operation.getValue().path("operationId").asText();
                String method = operation.getKey().toUpperCase(Locale.ROOT);
                if (id.isEmpty()) {
                    continue;
                }
                walked++;
                assertThat(served.send(method, path, "").statusCode()).as(id).isEqualTo(401);
                assertThat(status(served, method, path, root + "x")).as(id).isEqualTo(401);
                if (Set.of("listSpaces", "status").contains(id)) {
                    assertThat(send(served, method, path, stranger).body()).endsWith("\"spaces\":[]}");
                    continue;
                }
                assertThat(status(served, method, path, stranger)).as(id).isEqualTo(403);
                boolean reads = !ADMIN_ONLY.contains(id)
                        && (method.equals("GET")
                                || Set.of("ask", "run", "context", "mcp", "mcpInSpace")
                                        .contains(id));
                assertThat(status(served, method, path, reader) == 403).as(id).isEqualTo(!reads);
                if (ADMIN_ONLY.contains(id)) {
                    assertThat(status(served, method, path, writer)).as(id).isEqualTo(403);
                }
            }
        }

        assertThat(walked).isGreaterThan(20);
        assertThat(status(served, "GET", "/v1/spaces/team/documents/a", reader)).isEqualTo(200);
        assertThat(served.send("GET", "/q/metrics", "").statusCode()).isEqualTo(401);
        assertThat(status(served, "GET", "/q/metrics", writer)).isEqualTo(403);
        assertThat(status(served, "GET", "/q/metrics", reader)).isEqualTo(200);
        assertThat(served.send("GET", "/q/health/ready", "").statusCode()).isEqualTo(200);
        engram.run("stats", "--space", "team").failedWith("ENGRAM_KEY");
        assertThat(engram.under("env", "ENGRAM_KEY=" + root).run("check").ok()).contains("1 document");

        engram.run("keys", "remove", "reader", "--keys", "keys.jsonl").ok();
        while (status(served, "GET", "/v1/spaces", reader) != 401) {
            Thread.sleep(100);
        }
        served.stop();
        assertThat(Files.readString(folder.resolve("keys.jsonl"))
                        + Files.readString(served.running().err()))
                .doesNotContain(root, stranger, reader, writer);
    }

    @Test
    void withoutKeysTheServiceStaysOnLoopback() throws Exception {
        Launcher.Result refused = engram.run("serve", "--host", "0.0.0.0");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("--keys FILE, or --no-keys");
        assertThat(folder.resolve("engram-data")).doesNotExist();
    }

    @Test
    void tlsIsSetUpThroughQuarkusSettings() throws Exception {
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool")
                + " -genkeypair -keyalg EC -dname CN=engram -ext san=ip:127.0.0.1 -keystore tls.p12 -storepass store-word";
        assertThat(new ProcessBuilder(keytool.split(" ", -1))
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        Served served = Served.of(engram.under(
                        "env",
                        "QUARKUS_TLS_KEY_STORE_P12_PATH=tls.p12",
                        "QUARKUS_TLS_KEY_STORE_P12_PASSWORD=store-word",
                        "QUARKUS_HTTP_SSL_PORT=0",
                        "QUARKUS_HTTP_INSECURE_REQUESTS=disabled")
                .start("serve", "--model", "stories"));

        assertThat(served.url()).startsWith("https://127.0.0.1:");
        engram.run("check").failedWith("To trust a certificate of your own");
        engram.under("env", "QUARKUS_TLS_KEY_STORE_P12_PATH=tls.p12", "QUARKUS_TLS_KEY_STORE_P12_PASSWORD=other")
                .run("serve", "--store", "other", "--port", "0")
                .failedWith("password was incorrect");
        String trust = "-Djavax.net.ssl.trustStore=tls.p12 -Djavax.net.ssl.trustStorePassword=store-word";
        assertThat(engram.under("env", "JDK_JAVA_OPTIONS=" + trust).run("check").ok())
                .contains("sound");
    }

    private String key(String name, String right, String spaces) throws Exception {
        return engram.run("keys", "add", name, "--keys", "keys.jsonl", "--right", right, "--spaces", spaces)
                .ok()
                .strip();
    }

    private static int status(Served served, String method, String path, String key) throws Exception {
        return send(served, method, path, key).statusCode();
    }

    private static HttpResponse<String> send(Served served, String method, String path, String key) throws Exception {
        return served.send(
                method, path, method.startsWith("P") ? "{'text': 'Hello.'}" : "", "Authorization", "Bearer " + key);
    }
}

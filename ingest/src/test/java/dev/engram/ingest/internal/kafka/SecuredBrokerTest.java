package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.engram.broker.BrokerProcess;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.ingest.Asking;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaEncoder;
import dev.engram.ingest.KafkaSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.spi.ToolProvider;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A broker of its own, whose second listener wants TLS and SASL. */
@Timeout(240)
@Tag("broker")
class SecuredBrokerTest {
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private static final String OAUTH = "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required ";

    @TempDir
    Path folder;

    @Test
    void everyClientGetsTheSettingsAndAWrongOneIsNamed() throws Exception {
        String keys = folder.resolve("broker.p12").toString();
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        assertThat(new ProcessBuilder(
                                keytool,
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-dname",
                                "CN=broker",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-keystore",
                                keys,
                                "-storepass",
                                "store-word")
                        .start()
                        .waitFor())
                .isZero();
        String address = "127.0.0.1:" + BrokerProcess.freePort();
        Map<String, String> client = Map.of(
                "security.protocol", "SASL_SSL",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config", LOGIN + "username=\"engram\" password=\"right-word\";",
                "ssl.truststore.location", keys,
                "ssl.truststore.password", "store-word");
        KafkaSettings kafka = KafkaSettings.of(address).withClient(client);

        try (BrokerProcess ignored = BrokerProcess.start(
                        folder.resolve("broker"),
                        Map.of(
                                "listeners",
                                "SASL_SSL://" + address,
                                "sasl.enabled.mechanisms",
                                "PLAIN,OAUTHBEARER",
                                "listener.name.sasl_ssl.oauthbearer.sasl.jaas.config",
                                OAUTH + ";",
                                "listener.name.sasl_ssl.oauthbearer.sasl.server.callback.handler.class",
                                "org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler",
                                "sasl.oauthbearer.expected.audience",
                                "kafka",
                                "sasl.oauthbearer.jwks.endpoint.url",
                                Files.writeString(
                                                Files.createDirectory(folder.resolve("broker"))
                                                        .resolve("keys.json"),
                                                "{\"keys\": [{\"kty\": \"oct\", \"kid\": \"k\", \"k\": \""
                                                        + "A".repeat(43) + "\"}]}")
                                        .toUri()
                                        .toString(),
                                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                                LOGIN + "user_engram=\"right-word\";",
                                "ssl.keystore.location",
                                keys,
                                "ssl.keystore.password",
                                "store-word"));
                Engram node =
                        Engram.connect(folder.resolve("store"), StreamFixture.STORIES, kafka, true, notice -> {})) {
            node.await(
                    node.write("s", List.of(Document.of("a", "Mary went to the garden."), Document.of("b", "Hello."))),
                    StreamFixture.PATIENCE);
            assertThat(node.deleteWhere("s", Filter.NONE.withPrefix("b"), null).deleted())
                    .isEqualTo(1);
            assertThat(Asking.answers(node, "s", "Where is Mary?")).containsExactly("garden");

            Map<String, String> wrongPassword = new HashMap<>(client);
            wrongPassword.put("sasl.jaas.config", LOGIN + "username=\"engram\" password=\"wrong-word\";");
            assertThatThrownBy(() -> KafkaEncoder.start(kafka.withClient(wrongPassword), null, notice -> {}))
                    .hasMessageContaining("Authentication failed")
                    .hasMessageNotContaining("wrong-word");
            Map<String, String> untrusted = new HashMap<>(client);
            untrusted.keySet().removeIf(name -> name.startsWith("ssl."));
            assertThatThrownBy(() -> KafkaEncoder.start(kafka.withClient(untrusted), null, notice -> {}))
                    .hasMessageContainingAll("SSL handshake failed", "certification path");
            assertThat(kafka.toString()).doesNotContain("right-word");
            logInWithAToken(kafka);
            logInWithAModuleFromAJar(kafka);
        }
    }

    private static void logInWithAToken(KafkaSettings kafka) throws IOException, GeneralSecurityException {
        long now = Instant.now().getEpochSecond();
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String unsigned = base64.encodeToString("{\"alg\":\"HS256\",\"kid\":\"k\"}".getBytes(UTF_8)) + "."
                + base64.encodeToString(
                        ("{\"sub\":\"engram\",\"aud\":\"kafka\",\"iat\":" + now + ",\"exp\":" + (now + 600) + "}")
                                .getBytes(UTF_8));
        Mac signer = Mac.getInstance("HmacSHA256");
        signer.init(new SecretKeySpec(new byte[32], "HmacSHA256"));
        String token = unsigned + "." + base64.encodeToString(signer.doFinal(unsigned.getBytes(UTF_8)));
        List<String> logins = new CopyOnWriteArrayList<>();
        HttpServer tokens = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        tokens.createContext("/token", exchange -> {
            logins.add(exchange.getRequestHeaders().getFirst("Authorization"));
            byte[] body = ("{\"access_token\": \"" + token + "\"}").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        tokens.start();
        Map<String, String> client = new HashMap<>(kafka.client());
        client.putAll(Map.of(
                "sasl.mechanism",
                "OAUTHBEARER",
                "sasl.jaas.config",
                OAUTH + "clientId=\"ann\" clientSecret=\"word\";",
                "sasl.login.callback.handler.class",
                "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler",
                "sasl.oauthbearer.token.endpoint.url",
                "http://127.0.0.1:" + tokens.getAddress().getPort() + "/token"));
        try (Cluster cluster = Cluster.connect(kafka.withClient(client), notice -> {})) {
            assertThat(cluster.topics().find(cluster.facts())).isPresent();
            assertThat(logins).contains("Basic YW5uOndvcmQ=");
        } finally {
            tokens.stop(0);
        }
    }

    private void logInWithAModuleFromAJar(KafkaSettings kafka) throws IOException {
        Path plugins = Files.createDirectory(folder.resolve("plugins"));
        Path source = Files.writeString(
                folder.resolve("Own.java"),
                "public class Own extends org.apache.kafka.common.security.plain.PlainLoginModule {}");
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-proc:none", source.toString()))
                .isZero();
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "cf",
                                plugins.resolve("own.jar").toString(),
                                "-C",
                                folder.toString(),
                                "Own.class"))
                .isZero();
        Map<String, String> client = new HashMap<>(kafka.client());
        client.put("sasl.jaas.config", "Own required username=\"engram\" password=\"right-word\";");
        assertThatThrownBy(() -> Cluster.connect(kafka.withClient(client), notice -> {}))
                .hasMessageContaining("Own");

        client.put(Plugins.FOLDER, plugins.toString());
        try (Cluster cluster = Cluster.connect(kafka.withClient(client), notice -> {})) {
            assertThat(cluster.topics().find(cluster.facts())).isPresent();
        }
    }
}

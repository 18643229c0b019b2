package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.broker.BrokerProcess;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.ingest.Asking;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaEncoder;
import dev.engram.ingest.KafkaSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A broker of its own, whose second listener wants TLS and SASL. */
@Timeout(240)
@Tag("broker")
class SecuredBrokerTest {
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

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
                                "PLAIN",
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
        }
    }
}

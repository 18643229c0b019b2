package dev.engram.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.broker.BrokerProcess;
import dev.engram.index.Document;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.io.TemporaryFolder;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse.Status;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** It runs in Quarkus's class loader with the other tests, because a JVM can load a native library in only one. */
@QuarkusTest
@Tag("broker")
class HealthChecksTest {
    @Test
    void aNodeWhoseKafkaThreadHasDiedIsNeitherLiveNorReady() throws Exception {
        KafkaSettings kafka = KafkaSettings.of(BrokerProcess.servers());
        try (TemporaryFolder folder = new TemporaryFolder();
                Engram node = Engram.connect(folder.path(), null, kafka, true, notice -> {});
                Producer<String, String> stranger = new KafkaProducer<>(
                        Map.<String, Object>of("bootstrap.servers", kafka.servers()),
                        new StringSerializer(),
                        new StringSerializer())) {
            HealthCheck live = new HealthChecks().live(Vitals.of(node));
            HealthCheck ready = new HealthChecks().ready(Vitals.of(node));
            node.await(node.write("default", List.of(Document.of("a", "Mary went home."))), Duration.ofSeconds(90));
            assertThat(live.call().getStatus()).isEqualTo(Status.UP);
            assertThat(ready.call().getStatus()).isEqualTo(Status.UP);

            stranger.send(new ProducerRecord<>("engram.facts", "key", "value")).get();
            node.failure().toCompletableFuture().get(90, TimeUnit.SECONDS);

            assertThat(live.call().getStatus()).isEqualTo(Status.DOWN);
            assertThat(live.call().getData().orElseThrow().get("cause"))
                    .asString()
                    .contains("by another program");
            assertThat(ready.call().getStatus()).isEqualTo(Status.DOWN);
            assertThatThrownBy(() -> new Freshness(node, Duration.ZERO).after(null))
                    .isInstanceOfSatisfying(
                            Problem.class,
                            problem -> assertThat(problem.status()).isEqualTo(503));
        }
    }
}

package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.broker.BrokerProcess;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class KafkaIT extends EndToEnd {
    @Test
    void theIngestingClientSendsTheTimesOfWhatDidNotChange() throws Exception {
        Served node = Served.start(
                engram, "serve --model stories --kafka " + BrokerProcess.servers() + " --topic-prefix kept-times");
        node.call("GET", "/q/health/ready", "");
        engram.write("diary/a.txt", "Mary went to the garden. It is a fine day.");
        engram.write("diary/b.txt", "Mary went to the kitchen.");
        engram.run("ingest", "diary").ok();
        engram.write("diary/a.txt", "Mary went to the garden. It is a wet day.");
        assertThat(engram.run("ingest", "diary").ok()).startsWith("Stored 1 document");
        assertThat(engram.run("ask", "Where is Mary?").ok()).startsWith("kitchen");

        node.call("POST", "files?name=diary/a.txt", "Mary went to the garden.");
        assertThat(node.json("POST", "ask", "{'question': 'Where is Mary?'}")
                        .at("/answers/0/text")
                        .asText())
                .isEqualTo("kitchen");
        node.stop();
    }

    private static final int RECORDS = 60;

    @Test
    void twoNodesShowTheirMetricsAndMoveToAnotherModelThroughAKill() throws Exception {
        String servers = BrokerProcess.servers();
        engram.write("client.properties", "\uFEFF# Saved by Notepad\r\nconsumer.session.timeout.ms = 6000\r\n");
        String kafka = " --model stories --kafka " + servers + " --kafka-config client.properties";
        Served encoder = Served.start(engram, "encode" + kafka);
        Served first = Served.start(engram, "serve --no-encode --store first" + kafka);
        Served second = Served.start(engram, "serve --no-encode --store second" + kafka);
        try (Producer<String, String> producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", servers), new StringSerializer(), new StringSerializer())) {
            for (int i = 0; i <= RECORDS; i++) {
                producer.send(new ProducerRecord<>("engram.documents", i == 0 ? "{" : "John went to the garden."))
                        .get();
            }
        }
        assertThat(first.whereIsMaryAfter("Mary went to the kitchen.", second)).isEqualTo("kitchen");

        while (!encoder.call("GET", "/q/metrics", "").contains("engram_encoder_records_total " + (RECORDS + 2))) {
            Thread.sleep(100);
        }
        assertThat(encoder.call("GET", "/q/metrics", "")).contains("engram_encoder_dead_letters_total 1.0");
        assertThat(encoder.send("GET", "stats", "").statusCode()).isEqualTo(404);
        assertThat(second.call("GET", "/q/metrics", ""))
                .contains("engram_lag_records{topic=\"engram.facts\"", "engram_lag_seconds{topic=\"engram.documents\"")
                .contains("engram_store_sentences_without_facts_ratio 0.0", "engram_questions_seconds_count");

        first.call("POST", "reencode?model=english", "");
        while (!second.json("GET", "reencode", "").hasNonNull("move")) {
            Thread.sleep(10);
        }
        first.running().kill();
        assertThat(second.whereIsMaryAfter("Mary went to the office.", second)).endsWith("office");
        String moved = engram.run("reencode", "--model", "english", "--url", second.url())
                .ok();

        first = Served.start(engram, "serve --no-encode --store first --kafka " + servers);
        assertThat(second.whereIsMaryAfter("Mary went to the hallway.", first)).endsWith("hallway");
        JsonNode stats = first.json("GET", "stats", "");
        assertThat(moved).contains(stats.get("model").asText());
        assertThat(stats.get("documents").asInt()).isEqualTo(RECORDS + 1);
        for (Served served : List.of(encoder, first, second)) {
            served.stop();
        }
        assertThat(engram.run("export", "--store", "first").ok())
                .isEqualTo(engram.run("export", "--store", "second").ok());
    }
}

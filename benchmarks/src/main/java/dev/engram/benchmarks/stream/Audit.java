package dev.engram.benchmarks.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.engram.ingest.json.JsonFields;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Compares every node of a quiet fleet with what was acknowledged, and with the others. */
final class Audit {
    private static final int QUESTIONS = 300;

    private final List<String> faults = new ArrayList<>();
    private final Map<String, List<Client.Version>> expected = new TreeMap<>();
    private final Fleet fleet;

    private Audit(Fleet fleet) {
        this.fleet = fleet;
    }

    /** Returns what is wrong. */
    static List<String> of(Fleet fleet, Traffic traffic) throws IOException {
        Audit audit = new Audit(fleet);
        for (Client client : traffic.clients) {
            audit.expected.putAll(client.expected);
            audit.faults.addAll(client.faults);
        }
        audit.drain();
        if (fleet.nodes.stream().map(audit::inspect).distinct().count() > 1) {
            audit.faults.add("The nodes differ in their documents, counts or answers.");
        }
        audit.checkDeadLetters(traffic.unreadable);
        audit.faults.addAll(traffic.records.audit());
        return audit.faults;
    }

    /** Deletes enough unknown ids to reach every partition, and waits until each node has seen that. */
    private void drain() throws IOException {
        for (int i = 0; i < 10 * Fleet.PARTITIONS; i++) {
            String receipt = fleet.nodes.get(0).call("DELETE", Node.SPACE + "/documents/end-" + i, "");
            String path =
                    Node.SPACE + "/stats?after=" + JsonFields.parse(receipt).text("position");
            fleet.await(
                    "the last writes",
                    () -> fleet.nodes.stream()
                            .allMatch(node -> node.attempt("GET", path, "").isPresent()));
        }
    }

    /** Returns all that the node said. */
    private List<String> inspect(Node node) {
        String export = node.call("GET", Node.SPACE + "/export", "");
        String stats = node.call("GET", Node.SPACE + "/stats", "");
        List<String> said = new ArrayList<>(List.of(export, stats));
        Map<String, JsonNode> held = new HashMap<>();
        export.lines().map(line -> JsonFields.parse(line).object()).forEach(document -> {
            String id = document.path("id").asText();
            if (held.put(id, document) != null || !expected.containsKey(id)) {
                faults.add("Doubled or never written: " + id + " on " + node);
            }
        });
        JsonNode counts = JsonFields.parse(stats).object();
        if (counts.path("documents").asInt() != held.size()
                || counts.path("facts").asInt() != held.size()) {
            faults.add(
                    "Doubled or lost: " + node + " has " + held.size() + " documents of one fact, and counts " + stats);
        }
        int every = Math.max(1, expected.size() / QUESTIONS);
        int number = 0;
        for (String person : expected.keySet()) {
            Client.Version found = match(node, person, held.getOrDefault(person, MissingNode.getInstance()));
            if (found != null && number++ % every == 0) {
                said.add(ask(node, person, found));
            }
        }
        JsonNode findings = JsonFields.parse(node.call("POST", "/v1/check", "")).object();
        if (!findings.path("truth").isEmpty() || !findings.path("index").isEmpty()) {
            faults.add("The check of " + node + " found " + findings);
        }
        return said;
    }

    private Client.@Nullable Version match(Node node, String person, JsonNode document) {
        List<Client.Version> allowed = requireNonNull(expected.get(person));
        for (Client.Version version : allowed) {
            if (version.title().equals(document.path("title").asText())
                    && version.text().equals(document.path("text").asText())) {
                return version;
            }
        }
        faults.add((allowed.get(0).equals(Client.Version.NONE) ? "Brought back: " : "Lost: ") + person + " is \""
                + document.path("title").asText() + "\" on " + node + ", and should be one of "
                + allowed.stream().map(Client.Version::title).toList());
        return null;
    }

    private String ask(Node node, String person, Client.Version version) {
        String reply = node.call(
                "POST", Node.SPACE + "/ask", "{\"question\": \"Where is " + person + "?\", \"min_confidence\": 0}");
        JsonNode answers = JsonFields.parse(reply).object().path("answers");
        // A name that is not stored can be taken for a misspelling of another.
        boolean isAbout = answers.at("/0/evidence/0/document").asText().equals(person);
        if (!version.place().equals(isAbout ? answers.at("/0/text").asText().replaceFirst("^the ", "") : "")) {
            faults.add("Wrong answer on " + node + ", where \"" + version.place() + "\" is right: " + reply);
        }
        // The scores of passages depend on when a node's index was merged.
        return answers.toString();
    }

    private void checkDeadLetters(Set<String> unreadable) {
        Map<String, Object> config = new HashMap<>(fleet.client());
        config.put("isolation.level", "read_committed");
        List<TopicPartition> letters = List.of(new TopicPartition("engram.dead-letters", 0));
        Set<String> seen = new HashSet<>();
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(letters);
            consumer.seekToBeginning(letters);
            long end = requireNonNull(consumer.endOffsets(letters).get(letters.get(0)));
            while (consumer.position(letters.get(0)) < end) {
                for (ConsumerRecord<String, String> letter : consumer.poll(Duration.ofSeconds(1))) {
                    String origin = header(letter, "engram.partition") + ":" + header(letter, "engram.offset");
                    if (!seen.add(origin) || !letter.key().startsWith("bad-")) {
                        faults.add("A dead letter is doubled, or is of a good record: " + origin);
                    }
                }
            }
        }
        unreadable.stream()
                .filter(origin -> !seen.contains(origin))
                .forEach(origin -> faults.add("Lost: the dead letter of " + origin));
    }

    private static String header(ConsumerRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }
}

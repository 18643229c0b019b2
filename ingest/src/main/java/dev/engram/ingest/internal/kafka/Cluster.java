package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.internal.schemas.Registry;
import dev.engram.ingest.json.UnknownFields;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** One process's connection to a stream: its four topics, as they were found at the start. Any thread may use it. */
public final class Cluster implements AutoCloseable {
    private static final String CLEANUP = "cleanup.policy";
    private static final String COMPACT = "compact";

    /** Room for a record's framing, within a topic's limit. */
    private static final int FRAMING_BYTES = 1024;

    private static final String REBUILD = " The stream cannot go on. To start a new one from a node's store, see"
            + " \"A lost topic\" in docs/operations.md.";

    private final Clients clients;
    private final Topics topics;
    private final Consumer<String> notices;
    private final Map<String, Uuid> ids = new HashMap<>();
    private final Map<String, Integer> limits = new ConcurrentHashMap<>();
    private final int partitions;
    private final UnknownFields unknownFields;
    private final Registry registry;

    private Cluster(Clients clients, Topics topics, Consumer<String> notices) {
        this.clients = clients;
        this.topics = topics;
        this.notices = notices;
        unknownFields = new UnknownFields(notices);
        registry = new Registry(settings().client());
        Stream.of(
                        settings().mapping().idFrom(),
                        settings().mapping().records().timeFrom(),
                        settings().mapping().spaceFrom())
                .filter(from -> from != null && from.startsWith("/"))
                .forEach(pointer -> unknownFields.excuse(pointer.split("/", -1)[1]));
        for (String topic : settings().mapping().topics()) {
            if (topics.find(topic).isEmpty()) {
                throw new EngramException(
                        "There is no topic " + topic + " at " + settings().servers() + ".");
            }
        }
        int wanted = documentsTopic().partitions().size();
        // Without the lag, a topic that grows slowly keeps deleted text until half of it is new.
        Map<String, String> compacted = Map.of(
                CLEANUP,
                COMPACT,
                "max.compaction.lag.ms",
                "" + Duration.ofDays(7).toMillis());
        TopicDescription facts = topics.findOrCreate(facts(), wanted, compacted);
        ids.put(facts(), facts.topicId());
        ids.put(control(), topics.findOrCreate(control(), 1, compacted).topicId());
        ensureDeadLetters();
        checkConfigs();
        partitions = found(facts);
    }

    /** Creates the topics that are missing, and checks that those which exist belong together. */
    public static Cluster connect(KafkaSettings settings, Consumer<String> notices) {
        Clients clients = new Clients(settings);
        clients.overridden()
                .forEach(name -> notices.accept("Passed over the Kafka setting " + name + ": Engram sets it itself."));
        Topics topics = null;
        try {
            topics = new Topics(clients);
            return new Cluster(clients, topics, notices);
        } catch (RuntimeException e) {
            if (topics != null) {
                topics.close();
            }
            throw e instanceof KafkaException failure ? clients.unavailable(failure) : e;
        }
    }

    KafkaSettings settings() {
        return clients.settings();
    }

    Clients clients() {
        return clients;
    }

    Topics topics() {
        return topics;
    }

    UnknownFields unknownFields() {
        return unknownFields;
    }

    Registry registry() {
        return registry;
    }

    void notice(String message) {
        notices.accept(message);
    }

    String documents() {
        return settings().prefix() + ".documents";
    }

    String facts() {
        return settings().prefix() + ".facts";
    }

    String control() {
        return settings().prefix() + ".control";
    }

    String deadLetters() {
        return settings().prefix() + ".dead-letters";
    }

    /** Tells this stream from any other, also from one that had the same names before. */
    String tag() {
        return HexFormat.of().toHexDigits((int) requireNonNull(ids.get(facts())).getLeastSignificantBits());
    }

    /** Those that the facts topic had at first. Any that it gains stay unused, because a key must not move. */
    List<TopicPartition> factsPartitions() {
        return Topics.partitions(facts(), partitions);
    }

    TopicPartition factsPartitionOf(int source) {
        return new TopicPartition(facts(), SourceTopic.partition(source) % partitions);
    }

    List<Long> factsEnds() {
        return topics.ends(facts(), partitions);
    }

    /** How many bytes a record's key, value and headers may have together. */
    int limit(String topic) {
        return requireNonNull(limits.get(topic));
    }

    void checkSize(ProducerRecord<byte[], byte[]> record) {
        int size = record.key().length + (record.value() == null ? 0 : record.value().length);
        if (size > limit(record.topic())) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "a record has %,d bytes, and %s takes %,d",
                    size,
                    record.topic(),
                    limit(record.topic())));
        }
    }

    /** Creates it if it is missing. */
    TopicDescription documentsTopic() {
        return topics.findOrCreate(documents(), settings().partitions(), Map.of(CLEANUP, "delete"));
    }

    void ensureDeadLetters() {
        topics.findOrCreate(deadLetters(), 1, Map.of(CLEANUP, "delete"));
    }

    Catalog catalog() {
        return new Catalog(clients, control());
    }

    /** The first of the two topics that cannot be replaced, if it has been deleted. */
    Optional<EngramException> findLoss() {
        Map<String, TopicDescription> now = topics.ask(ids.keySet()).get();
        return ids.entrySet().stream()
                .filter(topic -> !now.containsKey(topic.getKey())
                        || !now.get(topic.getKey()).topicId().equals(topic.getValue()))
                .findFirst()
                .map(topic -> new EngramException("The topic " + topic.getKey() + " was deleted." + REBUILD));
    }

    /** Also takes in changed limits on the size of records. */
    void checkConfigs() {
        for (String topic : List.of(documents(), facts(), control(), deadLetters())) {
            Map<String, String> config = topics.config(topic);
            int limit = Integer.parseInt(requireNonNull(config.get(Topics.SIZE_LIMIT)));
            limits.put(topic, Math.min(Clients.RECORD_BYTES, limit) - FRAMING_BYTES);
            if (ids.containsKey(topic) && !COMPACT.equals(config.get(CLEANUP))) {
                throw new EngramException("The topic " + topic + " has cleanup.policy=" + config.get(CLEANUP)
                        + ", so Kafka would remove records that every new node needs. Set it to compact.");
            }
        }
    }

    static EngramException truncated(String topic, @Nullable Throwable cause) {
        return new EngramException("Records have been removed from the topic " + topic + "." + REBUILD, cause);
    }

    @Override
    public void close() {
        topics.close();
    }

    /** Ties the control topic to the facts topic, and returns how many partitions the stream uses. */
    private int found(TopicDescription facts) {
        int count = facts.partitions().size();
        // Asked first, because another process may found the stream and write to it at any moment.
        boolean isEmpty = topics.ends(facts(), count).stream().allMatch(end -> end == 0);
        try (Catalog catalog = catalog()) {
            catalog.catchUp();
            if (!isEmpty && !catalog.hasCharter()) {
                throw new EngramException("The topic " + facts() + " has records, and " + control()
                        + " knows nothing of them: it was deleted." + REBUILD);
            }
            Catalog.Charter charter =
                    catalog.found(new Catalog.Charter(facts.topicId().toString(), count));
            if (!charter.facts().equals(facts.topicId().toString())) {
                throw new EngramException("The topic " + facts() + " was deleted." + REBUILD);
            }
            return charter.partitions();
        }
    }
}

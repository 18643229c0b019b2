package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.index.internal.store.Seal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The control topic, as one thread last read it. Of two records that make the same change, the first in the log wins.
 * Each has a key of its own, so that compaction cannot put the loser in the winner's place.
 */
final class Catalog implements AutoCloseable {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Kafka's id of the stream's facts topic, and how many of its partitions are used. */
    record Charter(String facts, int partitions) {}

    /** Some settings that a topic has of its own. */
    record TopicSettings(Map<String, String> values) {}

    private final Map<String, SpaceState> spaces = new HashMap<>();
    private final Map<String, Long> switches = new HashMap<>();
    private final Set<String> changed = new HashSet<>();
    private final List<SourceTopic> sources = new ArrayList<>();
    private final Map<String, Integer> parts = new HashMap<>();

    private final Map<String, TopicSettings> usualSettings = new HashMap<>();
    private final Clients clients;
    private final TopicPartition control;
    private final Consumer<byte[], byte[]> consumer;
    private @Nullable Producer<byte[], byte[]> producer;
    private @Nullable Charter charter;
    private @Nullable Seal seal;
    private List<Long> purged = List.of();
    private long position;

    Catalog(Clients clients, String topic) {
        this.clients = clients;
        control = new TopicPartition(topic, 0);
        // A fetch that waits would hold up the next request for the topic's end.
        consumer = clients.reader(Map.of("fetch.max.wait.ms", 5, "max.poll.records", 8192));
        consumer.assign(List.of(control));
        consumer.seek(control, 0);
    }

    void catchUp() {
        long end = requireNonNull(consumer.endOffsets(List.of(control)).get(control));
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (position < end) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("reading " + control.topic());
            }
            try {
                consumer.poll(Duration.ofMillis(100)).forEach(this::apply);
            } catch (OffsetOutOfRangeException e) {
                throw Cluster.truncated(control.topic(), e);
            }
            position = consumer.position(control);
        }
    }

    /** The offset up to which the topic has been read. */
    long position() {
        return position;
    }

    boolean hasCharter() {
        return charter != null;
    }

    /** Returns the stream's charter, which is this one if it had none. */
    Charter found(Charter wanted) {
        if (charter == null) {
            propose("stream", wanted);
        }
        return requireNonNull(charter);
    }

    SpaceState state(String space) {
        return spaces.getOrDefault(space, SpaceState.NONE);
    }

    /** Whether some spaces' states are as they were. */
    boolean stillSays(Map<String, SpaceState> assumed) {
        return assumed.entrySet().stream()
                .allMatch(space -> state(space.getKey()).equals(space.getValue()));
    }

    /** The offset at which a space got its current generation. */
    long switchedAt(String space) {
        return switches.getOrDefault(space, 0L);
    }

    /** The spaces that have changed since this was last asked. */
    Set<String> takeChanged() {
        Set<String> taken = Set.copyOf(changed);
        changed.clear();
        return taken;
    }

    /** Changes a space's latest state, trying again if another process was first, and returns the result. */
    SpaceState change(String space, UnaryOperator<SpaceState> change) {
        catchUp();
        while (true) {
            SpaceState wanted = change.apply(state(space));
            if (!wanted.equals(state(space))) {
                propose("space/" + space, wanted);
            }
            if (wanted.equals(state(space))) {
                return wanted;
            }
        }
    }

    List<SourceTopic> sources() {
        return List.copyOf(sources);
    }

    /** Numbers a topic, unless it has its number. */
    SourceTopic source(TopicDescription topic, Cluster cluster, boolean fromEnd) {
        while (true) {
            for (SourceTopic known : sources) {
                if (known.describes(topic)) {
                    return known;
                }
            }
            String name = topic.name();
            int earlier = (int)
                    sources.stream().filter(known -> known.name().equals(name)).count();
            List<Long> starts = fromEnd && earlier == 0
                    ? cluster.topics().ends(name, topic.partitions().size())
                    : List.of();
            propose(
                    "source",
                    new SourceTopic(
                            name, topic.topicId().toString(), sources.size(), earlier, cluster.factsEnds(), starts));
        }
    }

    /** At most how many leading parts of a document the facts topic holds. A later version must remove them. */
    int leadingParts(DocumentKey document) {
        return parts.isEmpty() ? 0 : parts.getOrDefault(document.toString(), 0);
    }

    void setLeadingParts(DocumentKey document, int count) {
        publish("parts/" + document, count == 0 ? null : count);
    }

    /** The documents that have a count of leading parts, with that count. */
    Map<DocumentKey, Integer> allLeadingParts() {
        Map<DocumentKey, Integer> all = new HashMap<>();
        parts.forEach((key, count) -> all.put(requireNonNull(DocumentKey.read(key.getBytes(UTF_8))), count));
        return all;
    }

    /** Empty until the stream's first purge. */
    Optional<Seal> seal() {
        return Optional.ofNullable(seal);
    }

    Seal sealOrCreate() {
        if (seal == null) {
            propose("secret", Seal.newSecret());
        }
        return requireNonNull(seal);
    }

    /** The ends of the facts topic after the last purge, which has moved deletes to just before them; or nothing. */
    List<Long> purged() {
        return purged;
    }

    void setPurged(List<Long> ends) {
        publish("purged", ends);
    }

    /** What a topic had before a purge changed it. */
    Optional<TopicSettings> usualSettings(String topic) {
        return Optional.ofNullable(usualSettings.get(topic));
    }

    void setUsualSettings(String topic, TopicSettings settings) {
        publish("settings/" + topic, settings);
    }

    /** A tombstone that means nothing. */
    static ProducerRecord<byte[], byte[]> filler(String topic, String name) {
        return new ProducerRecord<>(topic, 0, ("filler/" + name).getBytes(UTF_8), null);
    }

    private void propose(String subject, Object value) {
        publish(subject + "/" + UUID.randomUUID(), value);
    }

    private void publish(String key, @Nullable Object value) {
        if (producer == null) {
            producer = clients.producer(null);
        }
        byte[] json = value == null ? null : JSON.valueToTree(value).toString().getBytes(UTF_8);
        Clients.get(producer.send(new ProducerRecord<>(control.topic(), 0, key.getBytes(UTF_8), json)));
        catchUp();
    }

    private void apply(ConsumerRecord<byte[], byte[]> record) {
        String[] key = new String(record.key(), UTF_8).split("/", 2);
        switch (key[0]) {
            case "stream" -> charter = charter == null ? read(record, Charter.class) : charter;
            case "space" -> apply(key[1].replaceFirst("/.*", ""), read(record, SpaceState.class), record.offset());
            case "source" -> {
                SourceTopic topic = read(record, SourceTopic.class);
                if (topic.index() == sources.size()) {
                    sources.add(topic);
                }
            }
            case "parts" ->
                parts.compute(key[1], (name, old) -> record.value() == null ? null : read(record, Integer.class));
            case "secret" -> seal = seal == null ? new Seal(read(record, String.class)) : seal;
            case "purged" -> purged = List.of(read(record, Long[].class));
            case "settings" -> usualSettings.put(key[1], read(record, TopicSettings.class));
            case "filler" -> {}
            default -> throw FactsRecord.foreign(record);
        }
    }

    private void apply(String space, SpaceState state, long offset) {
        SpaceState before = state(space);
        if (state.revision() > before.revision()) {
            spaces.put(space, state);
            changed.add(space);
            if (!Objects.equals(state.current(), before.current())) {
                switches.put(space, offset);
            }
        }
    }

    private static <T> T read(ConsumerRecord<byte[], byte[]> record, Class<T> type) {
        try {
            return JSON.readValue(record.value(), type);
        } catch (IOException | IllegalArgumentException e) {
            throw FactsRecord.foreign(record);
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }
}

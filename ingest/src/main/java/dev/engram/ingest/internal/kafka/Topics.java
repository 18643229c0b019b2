package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks the brokers about topics, and creates Engram's own. Any thread may use it. */
final class Topics implements AutoCloseable {
    static final String SIZE_LIMIT = "max.message.bytes";

    /** Hosted brokers cap a topic's limit, and no request tells at what. */
    private static final List<Integer> SIZE_LIMITS = List.of(Clients.RECORD_BYTES, 8 << 20, 4 << 20, 2 << 20);

    private final Clients clients;
    private final Admin admin;

    Topics(Clients clients) {
        this(clients, clients.admin());
    }

    Topics(Clients clients, Admin admin) {
        this.clients = clients;
        this.admin = admin;
    }

    /** The question is on its way when this returns. Its answer leaves out the topics that do not exist. */
    Supplier<Map<String, TopicDescription>> ask(Collection<String> names) {
        Map<String, KafkaFuture<TopicDescription>> asked =
                admin.describeTopics(names).topicNameValues();
        return () -> {
            Map<String, TopicDescription> found = new HashMap<>();
            asked.forEach((name, answer) -> {
                try {
                    found.put(name, Clients.get(answer));
                } catch (UnknownTopicOrPartitionException e) {
                    found.remove(name);
                }
            });
            return found;
        };
    }

    Optional<TopicDescription> find(String name) {
        return Optional.ofNullable(ask(List.of(name)).get().get(name));
    }

    /** A topic that was just created, here or elsewhere, may be unknown to a broker for a moment. */
    TopicDescription findOrCreate(String name, int partitions, Map<String, String> own) {
        Map<String, String> config = new HashMap<>(own);
        config.putAll(clients.ofTopics());
        Optional<Short> replicas = Optional.ofNullable(config.remove("replication.factor"))
                .map(text -> (Short) ConfigDef.parseType("topic.replication.factor", text, ConfigDef.Type.SHORT));
        NewTopic topic = new NewTopic(name, Optional.of(partitions), replicas);
        return patiently(() -> find(name).orElseThrow(() -> {
            createLargest(Replication.makeSafe(admin, topic, config), config);
            return new UnknownTopicOrPartitionException(name + " was created, and is not there yet");
        }));
    }

    Map<String, String> config(String name) {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        Config config = patiently(() -> requireNonNull(
                Clients.get(admin.describeConfigs(List.of(topic)).all()).get(topic)));
        Map<String, String> values = new HashMap<>();
        config.entries().forEach(entry -> values.put(entry.name(), entry.value()));
        return values;
    }

    /** Where each of a topic's first partitions ends, with the records of transactions that are still open. */
    List<Long> ends(String name, int partitions) {
        return offsets(name, partitions, OffsetSpec.latest());
    }

    List<Long> starts(String name, int partitions) {
        return offsets(name, partitions, OffsetSpec.earliest());
    }

    Map<TopicPartition, OffsetAndMetadata> committed(String group) {
        return Clients.get(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    }

    void removeBefore(TopicPartition partition, long offset) {
        Clients.get(admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(offset)))
                .all());
    }

    static List<TopicPartition> partitions(String name, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> new TopicPartition(name, number))
                .toList();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private List<Long> offsets(String name, int count, OffsetSpec which) {
        List<TopicPartition> partitions = partitions(name, count);
        Map<TopicPartition, OffsetSpec> wanted =
                partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which));
        return patiently(() -> {
            ListOffsetsResult found = admin.listOffsets(wanted);
            return partitions.stream()
                    .map(partition ->
                            Clients.get(found.partitionResult(partition)).offset())
                    .toList();
        });
    }

    /** With the largest limit on records that the brokers allow, unless the settings name one. */
    private void createLargest(NewTopic topic, Map<String, String> config) {
        for (int bytes : config.containsKey(SIZE_LIMIT) ? List.<Integer>of() : SIZE_LIMITS) {
            Map<String, String> sized = new HashMap<>(config);
            sized.put(SIZE_LIMIT, Integer.toString(bytes));
            try {
                create(topic.configs(sized));
                return;
            } catch (PolicyViolationException | InvalidConfigurationException | InvalidRequestException e) {
                // If the refusal is of something else, the last try reports it.
            }
        }
        create(topic.configs(config));
    }

    private void create(NewTopic topic) {
        try {
            Clients.get(admin.createTopics(List.of(topic)).all());
        } catch (TopicExistsException e) {
            // Another process was first, which is as good.
        }
    }

    /** The wait begins after the first try, which may create a topic and take long. */
    private static <T> T patiently(Supplier<T> question) {
        long deadline = 0;
        for (boolean first = true; ; first = false) {
            try {
                return question.get();
            } catch (UnknownTopicOrPartitionException e) {
                if (first) {
                    deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Clients.TIMEOUT_MILLIS);
                } else if (System.nanoTime() - deadline > 0) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
        }
    }
}

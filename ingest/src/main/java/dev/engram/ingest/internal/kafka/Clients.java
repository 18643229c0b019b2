package dev.engram.ingest.internal.kafka;

import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.UnavailableException;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Makes Kafka's clients from Engram's defaults, then the user's settings, then those that the guarantees rest on. */
record Clients(KafkaSettings settings) {
    static final int TIMEOUT_MILLIS = 8000;
    static final int RECORD_BYTES = 20 << 20;

    static final String THROTTLED =
            "Kafka throttles this producer, which is over its quota (producer_byte_rate or request_percentage).";

    private static final List<String> TIMEOUTS =
            List.of("transaction.timeout.ms", "delivery.timeout.ms", "request.timeout.ms", "max.block.ms");
    private static final String RESET = "auto.offset.reset";
    private static final List<String> KINDS = List.of("consumer.", "producer.", "admin.", "topic.");
    private static final Set<String> FIXED = Set.of(
            "acks",
            "allow.auto.create.topics",
            "cleanup.policy",
            "enable.auto.commit",
            "enable.idempotence",
            "isolation.level",
            "key.deserializer",
            "key.serializer",
            "partitioner.ignore.keys",
            "transactional.id",
            "value.deserializer",
            "value.serializer");

    /** The user's settings that have no effect. */
    List<String> overridden() {
        return settings.client().keySet().stream()
                .filter(name -> FIXED.contains(name.replaceFirst("^(consumer|producer|admin|topic)\\.", "")))
                .sorted()
                .toList();
    }

    String group() {
        return given("consumer.").getOrDefault("group.id", settings.prefix() + ".encoders");
    }

    /** Whether a user's topic is read from the end that it has when it is first seen. */
    boolean startsAtEnd() {
        return "latest".equals(given("consumer.").get(RESET));
    }

    Map<String, String> ofTopics() {
        Map<String, String> config = prefixed("topic.");
        config.keySet().removeAll(FIXED);
        return config;
    }

    Admin admin() {
        return Plugins.making(settings.client(), () -> Admin.create(config("admin.", Map.of())));
    }

    /** A consumer that is in no group, and that stays where it is put. */
    KafkaConsumer<byte[], byte[]> reader(Map<String, Object> own) {
        Map<String, Object> config = consumerConfig(Map.of("max.poll.records", 256));
        config.keySet().removeAll(Set.of("group.id", "group.instance.id", "group.protocol", "group.remote.assignor"));
        config.putAll(own);
        return Plugins.making(
                settings.client(),
                () -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    /** A member of the encoders' group. */
    KafkaConsumer<byte[], byte[]> member() {
        Map<String, Object> defaults =
                new HashMap<>(Map.of("group.id", group(), "metadata.max.age.ms", 10_000, "max.poll.records", 8192));
        // Under the newer protocol these are the broker's to set.
        if (!"consumer".equalsIgnoreCase(given("consumer.").get("group.protocol"))) {
            defaults.put("session.timeout.ms", 10_000);
            defaults.put("heartbeat.interval.ms", 500);
            defaults.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
        }
        return Plugins.making(
                settings.client(),
                () -> new KafkaConsumer<>(
                        consumerConfig(defaults), new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    KafkaProducer<byte[], byte[]> producer(@Nullable String transactionalId) {
        return producer(transactionalId, 1);
    }

    /** @param stretch multiplies its timeouts, the user's too */
    KafkaProducer<byte[], byte[]> producer(@Nullable String transactionalId, int stretch) {
        Map<String, Object> defaults = new HashMap<>(Map.of(
                "max.block.ms",
                TIMEOUT_MILLIS,
                "max.request.size",
                RECORD_BYTES,
                "batch.size",
                128 * 1024,
                "linger.ms",
                1,
                // A transaction that starts right after the last is asked to try again.
                "retry.backoff.ms",
                5,
                "compression.type",
                "lz4",
                // How long a killed encoder can hold up the readers of the facts topic.
                "transaction.timeout.ms",
                10_000));
        // Kafka refuses a delivery timeout below the sum of these two.
        if (Collections.disjoint(given("producer.").keySet(), Set.of("request.timeout.ms", "linger.ms"))) {
            defaults.put("delivery.timeout.ms", 2 * TIMEOUT_MILLIS);
        }
        Map<String, Object> config = config("producer.", defaults);
        for (String timeout : stretch == 1 ? List.<String>of() : TIMEOUTS) {
            config.computeIfPresent(timeout, (name, millis) -> (int) Math.min(
                    Integer.MAX_VALUE,
                    (double) stretch * Long.parseLong(millis.toString().strip())));
        }
        config.put("enable.idempotence", true);
        if (transactionalId != null) {
            config.put("transactional.id", transactionalId);
        }
        return Plugins.making(
                settings.client(),
                () -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** Whether a broker has lately told a producer to hold back. */
    static boolean isThrottled(KafkaProducer<?, ?> producer) {
        return producer.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("produce-throttle-time-max"))
                .anyMatch(metric -> metric.metricValue() instanceof Double millis && millis > 0);
    }

    /** Runs work on a producer, whose timeouts under a quota would otherwise pass for a broker that is down. */
    static <T> T namingQuota(KafkaProducer<?, ?> producer, Supplier<T> work) {
        try {
            return work.get();
        } catch (KafkaException e) {
            throw isThrottled(producer) ? new UnavailableException("A write did not end in time. " + THROTTLED, e) : e;
        }
    }

    UnavailableException unavailable(KafkaException failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof AuthenticationException)) {
            cause = cause.getCause();
        }
        String reason = cause instanceof AuthenticationException && cause.getCause() != null
                ? cause.getMessage() + ": " + cause.getCause().getMessage()
                : cause instanceof IOException ? cause.toString() : cause.getMessage();
        return new UnavailableException(
                cause instanceof TimeoutException
                        ? "Kafka at " + settings.servers() + " does not answer. Check that it is running at that"
                                + " address, and that security.protocol is the one that it expects."
                        : "Cannot use Kafka at " + settings.servers() + ": " + reason,
                failure);
    }

    /** Waits for a client's result, and throws its failure as it would be thrown directly. */
    static <T> T get(Future<T> result) {
        try {
            return result.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new KafkaException(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private Map<String, Object> consumerConfig(Map<String, Object> own) {
        Map<String, Object> defaults = new HashMap<>(own);
        defaults.put("fetch.max.bytes", 4 << 20);
        Map<String, Object> config = config("consumer.", defaults);
        config.putAll(Map.of(
                "enable.auto.commit",
                false,
                "allow.auto.create.topics",
                false,
                "isolation.level",
                "read_committed",
                RESET,
                "none"));
        return config;
    }

    private Map<String, Object> config(String kind, Map<String, Object> defaults) {
        Map<String, Object> config = new HashMap<>(defaults);
        Map<String, String> given = given(kind);
        config.put("enable.metrics.push", false);
        if (!given.containsKey("request.timeout.ms")) {
            config.put("request.timeout.ms", TIMEOUT_MILLIS);
            config.put("default.api.timeout.ms", TIMEOUT_MILLIS);
        }
        config.putAll(given);
        config.put("bootstrap.servers", settings.servers());
        return config;
    }

    private Map<String, String> given(String kind) {
        Map<String, String> given = new HashMap<>(settings.client());
        given.keySet().removeIf(name -> KINDS.stream().anyMatch(name::startsWith));
        given.putAll(prefixed(kind));
        given.keySet().removeAll(FIXED);
        return given;
    }

    private Map<String, String> prefixed(String kind) {
        Map<String, String> found = new HashMap<>();
        settings.client().forEach((name, value) -> {
            if (name.startsWith(kind)) {
                found.put(name.substring(kind.length()), value);
            }
        });
        return found;
    }
}

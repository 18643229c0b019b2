package dev.engram.ingest.internal.kafka;

import dev.engram.index.EngramException;
import dev.engram.ingest.StreamStatus;
import dev.engram.ingest.internal.Models;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Measures lag and answers a {@link RollCall} each second, and stops the process if a topic that cannot be replaced is lost or made unsafe. */
final class MonitorRole implements Worker.Role {
    private static final int STEPS_A_CONFIG_CHECK = 10;

    /** A broker that has just started, or has not heard of a new topic yet, can deny a topic for a moment. */
    private static final int DENIALS = 3;

    private final Map<String, LagClock> clocks = new HashMap<>();
    private final Cluster cluster;
    private final Models models;
    private final Meters meters;
    private final @Nullable NodeProgress progress;
    private final CompletableFuture<?> stop;
    private @Nullable RollCall calls;
    private int denials;
    private long steps;

    MonitorRole(
            Cluster cluster, Models models, Meters meters, @Nullable NodeProgress progress, CompletableFuture<?> stop) {
        this.cluster = cluster;
        this.models = models;
        this.meters = meters;
        this.progress = progress;
        this.stop = stop;
    }

    @Override
    public void step() {
        Optional<EngramException> loss = cluster.findLoss();
        denials = loss.isPresent() ? denials + 1 : 0;
        if (denials >= DENIALS) {
            throw loss.orElseThrow();
        }
        if (loss.isEmpty()) {
            calls = calls == null ? new RollCall(cluster) : calls;
            calls.answer(models);
            measure();
            if (++steps % STEPS_A_CONFIG_CHECK == 0) {
                cluster.documentsTopic();
                cluster.ensureDeadLetters();
                cluster.checkConfigs();
            }
        }
        Worker.rest(stop, 1000);
    }

    /** The sources' lag comes from the group's offsets, so a node shows it even when no encoder is running. */
    private void measure() {
        List<StreamStatus.Lag> lags = new ArrayList<>();
        Map<TopicPartition, OffsetAndMetadata> committed =
                cluster.topics().committed(cluster.clients().group());
        Set<String> names = new HashSet<>(cluster.settings().mapping().topics());
        names.add(cluster.documents());
        committed.keySet().forEach(partition -> names.add(partition.topic()));
        new TreeMap<>(cluster.topics().ask(names).get()).forEach((name, topic) -> {
            int count = topic.partitions().size();
            List<Long> reached = new ArrayList<>(cluster.topics().starts(name, count));
            committed.forEach((partition, offset) -> {
                if (partition.topic().equals(name) && partition.partition() < count && offset != null) {
                    reached.set(partition.partition(), offset.offset());
                }
            });
            lags.add(lag(name, reached, cluster.topics().ends(name, count)));
        });
        if (progress != null) {
            lags.add(lag(cluster.facts(), progress.facts(), cluster.factsEnds()));
        }
        meters.setLags(lags);
    }

    private StreamStatus.Lag lag(String topic, List<Long> reached, List<Long> ends) {
        return clocks.computeIfAbsent(topic, LagClock::new).measure(reached, ends, System.nanoTime());
    }

    @Override
    public void close() {
        if (calls != null) {
            calls.close();
        }
    }
}

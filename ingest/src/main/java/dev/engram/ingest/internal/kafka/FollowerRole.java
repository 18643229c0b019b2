package dev.engram.ingest.internal.kafka;

import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.Receipt;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.internal.Models;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Applies the whole facts topic to a store. Where to go on from is in the store, in the batch that got there. It fetches
 * again only when a batch is stored, so a slow store slows the reading, and memory stays bounded.
 */
final class FollowerRole implements Worker.Role {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final int BATCH_BYTES = 2 << 20;

    private final Cluster cluster;
    private final Store store;
    private final NodeProgress progress;
    private final Meters meters;
    private final Catalog catalog;
    private final FollowedSpaces spaces;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final List<TopicPartition> partitions;
    private final List<Assembly> assemblies = new ArrayList<>();
    private final Map<String, Long> saved;
    private @Nullable List<Long> endsAtStart;
    private boolean untidy = true;

    FollowerRole(Cluster cluster, Store store, Models models, NodeProgress progress, Meters meters) {
        this.cluster = cluster;
        this.store = store;
        this.progress = progress;
        this.meters = meters;
        saved = new HashMap<>(store.offsets());
        partitions = cluster.factsPartitions();
        consumer = cluster.clients().reader(Map.of());
        catalog = cluster.catalog();
        spaces = new FollowedSpaces(cluster.settings(), store, catalog, models);
    }

    @Override
    public void step() {
        if (endsAtStart == null) {
            endsAtStart = start();
        }
        List<ConsumerRecord<byte[], byte[]>> records = fetch();
        catalog.catchUp();
        catalog.seal().ifPresent(store::seal);
        spaces.follow();
        List<Change> changes = changes(records);
        // Positions, not the last records' offsets: a log can end in a transaction marker.
        List<Long> positions = partitions.stream().map(consumer::position).toList();
        for (int i = 0; i < positions.size(); i++) {
            save(Position.facts(i), assemblies.get(i).resumeAt(positions.get(i)), changes);
        }
        Receipt receipt = store.apply(changes);
        meters.applied(receipt.written() + receipt.deleted());
        progress.read(positions);
        // Compaction may have taken a delete from its place, so the store is whole only past its sealed marker.
        boolean pastPurge = catalog.purged().isEmpty() || LagClock.behind(positions, catalog.purged()) == 0;
        if (spaces.settle(positions)
                && pastPurge
                && (progress.hasCaughtUp() || LagClock.behind(positions, endsAtStart) == 0)) {
            Map<String, Long> reached = new HashMap<>(saved);
            reached.putAll(Position.of(positions, catalog.position()).offsets());
            progress.reach(new Position(reached));
        }
        Map<Boolean, List<TopicPartition>> open = partitions.stream()
                .collect(Collectors.partitioningBy(
                        partition -> positions.get(partition.partition()) < spaces.limit(partition.partition())));
        consumer.resume(open.get(true));
        consumer.pause(open.get(false));
        untidy = store.tidy();
    }

    private List<Long> start() {
        spaces.dropUnserved();
        consumer.assign(partitions);
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
        for (TopicPartition partition : partitions) {
            consumer.seek(partition, saved.getOrDefault(Position.facts(partition.partition()), 0L));
            assemblies.add(new Assembly(spaces::generationOf));
        }
        // An offset past the end must not pass for one that has caught up.
        List<Long> highest = cluster.factsEnds();
        for (TopicPartition partition : partitions) {
            if (consumer.position(partition) > highest.get(partition.partition())) {
                throw Cluster.truncated(cluster.facts(), null);
            }
        }
        return partitions.stream().map(ends::get).toList();
    }

    /** Small polls bound the memory that large records take, and several of them fill a batch of small ones. */
    private List<ConsumerRecord<byte[], byte[]>> fetch() {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try {
            ConsumerRecords<byte[], byte[]> polled = consumer.poll(untidy ? Duration.ZERO : POLL);
            for (long bytes = 0; !polled.isEmpty(); ) {
                for (ConsumerRecord<byte[], byte[]> record : polled) {
                    records.add(record);
                    bytes += Backlog.size(record);
                }
                polled = bytes < BATCH_BYTES ? consumer.poll(Duration.ZERO) : ConsumerRecords.empty();
            }
        } catch (OffsetOutOfRangeException e) {
            throw cluster.findLoss().orElseGet(() -> Cluster.truncated(cluster.facts(), e));
        }
        return records;
    }

    private List<Change> changes(List<ConsumerRecord<byte[], byte[]>> records) {
        List<Change> changes = new ArrayList<>();
        long[] limits =
                IntStream.range(0, partitions.size()).mapToLong(spaces::limit).toArray();
        Set<Integer> rewound = new HashSet<>();
        for (ConsumerRecord<byte[], byte[]> source : records) {
            if (source.offset() < limits[source.partition()]) {
                FactsRecord record = FactsRecord.read(source);
                assemblies.get(source.partition()).add(record, source.offset(), changes);
                if (record instanceof FactsRecord.Progress reached) {
                    save(Position.source(reached.source()), reached.next(), changes);
                }
            } else if (rewound.add(source.partition())) {
                consumer.seek(partitions.get(source.partition()), source.offset());
            }
        }
        return changes;
    }

    private void save(String name, long next, List<Change> changes) {
        if (!Long.valueOf(next).equals(saved.put(name, next))) {
            changes.add(new Change.Offset(name, next));
        }
    }

    @Override
    public void close() {
        catalog.close();
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}

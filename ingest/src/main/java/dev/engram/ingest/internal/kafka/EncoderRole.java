package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Times;
import dev.engram.ingest.internal.Models;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Moves each batch of the sources' records to the facts topic, with the group's offsets, in one transaction. Slow work
 * runs on a second thread while this one polls, so that no batch outlasts the group's patience.
 */
final class EncoderRole implements Worker.Role, ConsumerRebalanceListener {
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration IDLE_CHECK = Duration.ofSeconds(2);

    /** Under a quota, a stop has to wait until so much has been sent. */
    private static final int UNFLUSHED_BYTES = 2 << 20;

    /** Where each partition's committed work ends. One that is assigned and not here is paused until it is placed. */
    private final Map<TopicPartition, FactsRecord.Progress> places = new HashMap<>();

    /** The partitions whose place the group does not have yet. */
    private final Set<TopicPartition> unpublished = new HashSet<>();

    private final Backlog backlog = new Backlog();
    private final ExecutorService helper =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "engram-encoding"));
    private final Cluster cluster;
    private final Models models;
    private final Meters meters;
    private final BooleanSupplier stopping;
    private final Catalog catalog;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Transactions transactions;
    private @Nullable Sources sources;
    private long lastChecked = System.nanoTime();

    /** Whether the work in hand is of no use, because a partition was taken away or this role is closing. */
    private volatile boolean spoiled;

    EncoderRole(Cluster cluster, Transactions transactions, Models models, Meters meters, BooleanSupplier stopping) {
        this.cluster = cluster;
        this.models = models;
        this.meters = meters;
        this.stopping = stopping;
        consumer = cluster.clients().member();
        this.transactions = transactions;
        catalog = cluster.catalog();
    }

    @Override
    public void step() {
        if (sources == null) {
            transactions.start();
            sources = new Sources(cluster, catalog);
            consumer.subscribe(sources.names(), this);
        }
        fetch(sources);
        spoiled = false;
        if (!places.keySet().containsAll(consumer.assignment())) {
            place(sources);
        }
        spoiled = false;
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> shares = new HashMap<>();
        Map<TopicPartition, Long> reached = new HashMap<>();
        places.forEach((partition, place) -> {
            List<ConsumerRecord<byte[], byte[]>> share = backlog.share(partition);
            // The position, not the last record's offset: a log can end in a transaction marker.
            long next = backlog.firstLeft(partition, share.size()).orElseGet(() -> consumer.position(partition));
            if (next != place.next() || unpublished.contains(partition)) {
                shares.put(partition, share);
                reached.put(partition, next);
            }
        });
        if (!reached.isEmpty()) {
            move(sources, shares, reached);
        } else if (System.nanoTime() - lastChecked > IDLE_CHECK.toNanos()) {
            sources.verification().run();
            lastChecked = System.nanoTime();
        }
    }

    private void fetch(Sources sources) {
        Map<Boolean, List<TopicPartition>> wanted = consumer.assignment().stream()
                .collect(Collectors.partitioningBy(
                        partition -> places.containsKey(partition) && !backlog.isFull(partition)));
        consumer.resume(wanted.get(true));
        consumer.pause(wanted.get(false));
        try {
            backlog.add(consumer.poll(backlog.isEmpty() ? POLL : Duration.ZERO));
        } catch (OffsetOutOfRangeException e) {
            e.offsetOutOfRangePartitions()
                    .forEach((partition, offset) -> consumer.seek(partition, sources.afterLoss(partition, offset)));
        }
    }

    private void place(Sources sources) {
        Set<TopicPartition> unplaced = new HashSet<>(consumer.assignment());
        unplaced.removeAll(places.keySet());
        Map<TopicPartition, OffsetAndMetadata> committed;
        try {
            committed = consumer.committed(unplaced, Duration.ofSeconds(1));
        } catch (TimeoutException e) {
            // The last owner's transaction is still open. The other partitions go on meanwhile.
            return;
        }
        catalog.catchUp();
        for (TopicPartition partition : unplaced) {
            OffsetAndMetadata offset = committed.get(partition);
            Optional<FactsRecord.Progress> known = sources.committed(partition, offset);
            FactsRecord.Progress place = known.orElseGet(() -> whilePolling(() -> sources.recover(partition, offset)));
            if (spoiled) {
                return;
            }
            places.put(partition, place);
            consumer.seek(partition, place.next());
            if (known.isEmpty()) {
                unpublished.add(partition);
            }
        }
    }

    private void move(
            Sources sources,
            Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> shares,
            Map<TopicPartition, Long> reached) {
        Runnable verification = sources.verification();
        EncoderBatch batch = new EncoderBatch(cluster, catalog, models);
        Map<TopicPartition, FactsRecord.Progress> before = Map.copyOf(places);
        Map<TopicPartition, FactsRecord.Progress> after = new HashMap<>();
        long started = System.nanoTime();
        boolean whole = whilePolling(() -> {
            // A timestamp in the future would otherwise let this source win every id until then.
            long now = Times.micros(Instant.now());
            shares.forEach((partition, share) -> {
                FactsRecord.Progress place = requireNonNull(before.get(partition));
                long clock = place.clock();
                for (ConsumerRecord<byte[], byte[]> record : share) {
                    clock = Math.max(clock, Math.min(now, DocumentRecord.timestamp(record)));
                    batch.add(record, sources.of(partition), clock);
                }
                after.put(
                        partition,
                        new FactsRecord.Progress(place.source(), requireNonNull(reached.get(partition)), clock));
            });
            return batch.encode(() -> spoiled || stopping.getAsBoolean());
        });
        backlog.adapt(batch.bytes(), System.nanoTime() - started);
        verification.run();
        if (whole && !spoiled && commit(sources, batch, after)) {
            places.putAll(after);
            unpublished.removeAll(after.keySet());
            after.forEach((partition, place) -> backlog.remove(partition, place.next()));
            batch.committed(meters);
        }
    }

    /** Returns false if the batch has to be done again, by this encoder or by its partitions' next owner. */
    private boolean commit(Sources sources, EncoderBatch batch, Map<TopicPartition, FactsRecord.Progress> after) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        after.forEach((partition, place) -> offsets.put(partition, sources.toCommit(place)));
        List<ProducerRecord<byte[], byte[]>> records = Stream.concat(
                        batch.output().stream(), after.values().stream().map(place -> place.write(cluster)))
                .toList();
        return transactions.run(records, producer -> {
            // Polling can lose a partition, and the group's newer generation would then not fence this commit.
            boolean stands = whilePolling(() -> send(producer, records)) && !spoiled && sendOffsets(producer, offsets);
            catalog.catchUp();
            if (!stands || !batch.isCurrent()) {
                producer.abortTransaction();
                return false;
            }
            producer.commitTransaction();
            return true;
        });
    }

    /** Returns once Kafka has the records, or false as soon as they are of no use. */
    private boolean send(KafkaProducer<byte[], byte[]> producer, List<ProducerRecord<byte[], byte[]>> records) {
        long unflushed = 0;
        for (ProducerRecord<byte[], byte[]> record : records) {
            if (spoiled || stopping.getAsBoolean()) {
                return false;
            }
            // A send that fails makes the next one fail, or the commit.
            var unused = producer.send(record);
            unflushed += Transactions.size(record);
            if (unflushed > UNFLUSHED_BYTES) {
                producer.flush();
                unflushed = 0;
            }
        }
        producer.flush();
        return true;
    }

    private boolean sendOffsets(
            KafkaProducer<byte[], byte[]> producer, Map<TopicPartition, OffsetAndMetadata> offsets) {
        try {
            producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
            return true;
        } catch (CommitFailedException e) {
            return false;
        }
    }

    private <T> T whilePolling(Supplier<T> work) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(work, helper);
        while (result.handle((value, failure) -> false)
                .completeOnTimeout(true, 100, TimeUnit.MILLISECONDS)
                .join()) {
            consumer.pause(consumer.assignment());
            backlog.add(consumer.poll(Duration.ZERO));
        }
        return Clients.get(result);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        for (TopicPartition partition : partitions) {
            spoiled = true;
            places.remove(partition);
            unpublished.remove(partition);
            backlog.remove(partition, Long.MAX_VALUE);
        }
    }

    /**
     * A consumer must have some position for a partition, even for a paused one. Under the newer group protocol a
     * partition can be placed before this call, and then has to be placed again.
     */
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        onPartitionsRevoked(partitions);
        consumer.pause(partitions);
        partitions.forEach(partition -> consumer.seek(partition, 0));
    }

    /** Waits for the helper, which uses the catalog and the models. */
    @Override
    public void close() {
        spoiled = true;
        CompletableFuture.runAsync(helper::shutdown, helper).join();
        transactions.close();
        catalog.close();
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
    }
}

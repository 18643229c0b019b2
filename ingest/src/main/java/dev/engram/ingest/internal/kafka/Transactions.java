package dev.engram.ingest.internal.kafka;

import dev.engram.ingest.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Runs one transactional id's transactions, on a producer whose timeouts follow its {@link Patience}. For one thread. */
final class Transactions implements AutoCloseable {
    /** Without a quota, a smaller transaction that runs out of time was not held up by its size. */
    private static final int LARGE = 256 << 10;

    private final Clients clients;
    private final String id;
    private final Patience patience;
    private @Nullable KafkaProducer<byte[], byte[]> producer;
    private int factor;

    Transactions(Clients clients, String id, Patience patience) {
        this.clients = clients;
        this.id = id;
        this.patience = patience;
    }

    /** Starting a producer aborts the transaction that the last one with this id left open. */
    KafkaProducer<byte[], byte[]> start() {
        if (producer != null && factor == patience.factor()) {
            return producer;
        }
        close();
        factor = patience.factor();
        KafkaProducer<byte[], byte[]> started = clients.producer(id, factor);
        try {
            started.initTransactions();
        } catch (KafkaException e) {
            started.close(Duration.ZERO);
            patience.shrink();
            throw e;
        }
        producer = started;
        return started;
    }

    /**
     * Begins a transaction, which the work ends.
     *
     * @param records those that the work sends
     * @throws UnavailableException if they took too long; the next try then has more time
     */
    <T> T run(List<ProducerRecord<byte[], byte[]>> records, Function<KafkaProducer<byte[], byte[]>, T> work) {
        KafkaProducer<byte[], byte[]> current = start();
        long began = System.nanoTime();
        try {
            current.beginTransaction();
            T result = work.apply(current);
            if (isLong(began, 1)) {
                patience.needed();
            }
            return result;
        } catch (KafkaException e) {
            long bytes = records.stream().mapToLong(Transactions::size).sum();
            boolean throttled = Clients.isThrottled(current);
            if (!throttled && (bytes < LARGE || !isLong(began, factor))) {
                throw e;
            }
            throw new UnavailableException(
                    String.format(
                            Locale.ROOT,
                            "A transaction of %,d bytes was not written in time. %s %s",
                            bytes,
                            throttled ? Clients.THROTTLED : "Kafka or the way to it is slow, or has failed.",
                            patience.grow()
                                    ? "The next try gets more time."
                                    : "It can get no more time, so raise the quota or the bandwidth."),
                    e);
        }
    }

    static int size(ProducerRecord<byte[], byte[]> record) {
        return record.value() == null ? 0 : record.value().length;
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ofSeconds(2));
            producer = null;
        }
    }

    private boolean isLong(long began, int stretch) {
        return System.nanoTime() - began
                > Duration.ofMillis((long) stretch * Clients.TIMEOUT_MILLIS / 2).toNanos();
    }
}

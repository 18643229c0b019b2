package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.SpacePatterns;
import dev.engram.index.Times;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.ReplayReport;
import dev.engram.ingest.internal.Models;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;

/**
 * Reads the dead letters again, in their order. Each goes to the facts topic under its own origin, and so takes the place that it would have had.
 * It cannot undo what came later, and replaying it twice changes nothing.
 */
final class Replay {
    private static final int AT_ONCE = 500;

    private record Letter(ConsumerRecord<byte[], byte[]> record, SourceTopic topic) {}

    private final List<Letter> waiting = new ArrayList<>();
    private final List<String> causes = new ArrayList<>();
    private final Cluster cluster;
    private final Store store;
    private final Models models;
    private final Amendment amendment;
    private long replayed;
    private long overtaken;
    private long failed;

    Replay(Cluster cluster, Store store, Models models, Amendment amendment) {
        this.cluster = cluster;
        this.store = store;
        this.models = models;
        this.amendment = amendment;
    }

    ReplayReport run() {
        cluster.ensureDeadLetters();
        amendment.settle();
        int count = cluster.topics()
                .find(cluster.deadLetters())
                .orElseThrow()
                .partitions()
                .size();
        List<Long> starts = cluster.topics().starts(cluster.deadLetters(), count);
        List<Long> ends = cluster.topics().ends(cluster.deadLetters(), count);
        try (Scan scan = new Scan(cluster, true);
                Scan sources = new Scan(cluster, true)) {
            for (TopicPartition partition : Topics.partitions(cluster.deadLetters(), count)) {
                scan.forEach(
                        partition,
                        starts.get(partition.partition()),
                        ends.get(partition.partition()),
                        letter -> open(letter, sources));
            }
        }
        write();
        amendment.settle();
        return new ReplayReport(replayed, overtaken, failed, causes);
    }

    private void open(ConsumerRecord<byte[], byte[]> letter, Scan sources) {
        String name = DocumentRecord.header(letter, "engram.topic");
        String number = DocumentRecord.header(letter, DeadLetter.SOURCE);
        if (name == null) {
            fail("the letter at offset " + letter.offset() + " does not say where it came from");
            return;
        }
        int partition = (int) number(letter, "engram.partition");
        long offset = number(letter, "engram.offset");
        String shown = "the record at offset " + offset + " of " + name + "-" + partition + ": ";
        SourceTopic topic = amendment.catalog().sources().stream()
                .filter(source -> source.name().equals(name)
                        && (number == null || number.equals(Integer.toString(source.source(partition)))))
                .reduce((earlier, later) -> later)
                .orElse(null);
        if (topic == null
                || !(name.equals(cluster.documents())
                        || cluster.settings().mapping().topics().contains(name))) {
            fail(shown + "this node was not started with --topic " + name + ", and so does not know how to read it");
        } else if (letter.headers().lastHeader(DeadLetter.OMITTED) == null) {
            waiting.add(new Letter(
                    new ConsumerRecord<>(
                            name,
                            partition,
                            offset,
                            number(letter, "engram.timestamp"),
                            TimestampType.CREATE_TIME,
                            -1,
                            -1,
                            letter.key(),
                            letter.value(),
                            letter.headers(),
                            Optional.empty()),
                    topic));
        } else if (isKept(topic, partition, offset)) {
            int before = waiting.size();
            sources.forEach(
                    new TopicPartition(name, partition),
                    offset,
                    offset + 1,
                    record -> waiting.add(new Letter(record, topic)));
            // Compaction has taken it, for a later record of its key.
            overtaken += waiting.size() == before ? 1 : 0;
        } else {
            fail(shown + "its topic no longer has it");
        }
        if (waiting.size() == AT_ONCE) {
            write();
        }
    }

    private boolean isKept(SourceTopic topic, int partition, long offset) {
        return topic.describes(cluster.topics().find(topic.name()).orElse(null))
                && cluster.topics().starts(topic.name(), partition + 1).get(partition) <= offset;
    }

    /** What an encoder overtakes meanwhile is weighed again. */
    private void write() {
        long now = Times.micros(Instant.now());
        for (boolean isFirst = true, isDone = waiting.isEmpty(); !isDone; isFirst = false) {
            EncoderBatch batch = new EncoderBatch(cluster, amendment.catalog(), models);
            waiting.forEach(letter -> batch.add(
                    letter.record(), letter.topic(), Math.min(now, DocumentRecord.timestamp(letter.record()))));
            List<Long> seen = amendment.settle();
            Set<String> unserved =
                    batch.keepServed(new SpacePatterns(cluster.settings().spaces()));
            int unread = batch.deadLetters().size();
            int current = batch.keepCurrent(store);
            batch.encode(() -> false);
            if (isFirst) {
                unserved.forEach(record -> fail(record + ": this node does not serve its space"));
                batch.deadLetters().forEach(letter -> fail(letter.describe(cluster)));
                replayed += current - (batch.deadLetters().size() - unread);
                overtaken += waiting.size() - current - unread - unserved.size();
            }
            isDone = amendment.write(batch.amendments(), seen, batch.assumed()).size()
                    == batch.amendments().size();
        }
        waiting.clear();
    }

    private void fail(String cause) {
        if (failed++ < ReplayReport.CAUSES) {
            causes.add(cause);
        }
    }

    private static long number(ConsumerRecord<byte[], byte[]> letter, String header) {
        return Long.parseLong(requireNonNull(DocumentRecord.header(letter, header)));
    }
}

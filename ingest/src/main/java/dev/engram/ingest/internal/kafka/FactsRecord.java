package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.EngramException;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A record of the facts topic. A header holds the format's number and the record's own numbers, as in {@code 2 7 0}. */
sealed interface FactsRecord {
    String HEADER = "engram";
    /** Format 1 is the same without vectors, threads, metadata, outer headings and the times of sentences. */
    int FORMAT = 2;

    /**
     * The encoder has dealt with every record of a source before an offset.
     *
     * @param clock the greatest timestamp among them. Records carry this one on, so that "later in the log" and "later
     *     timestamp" never disagree, and all nodes pick the same winner.
     */
    record Progress(int source, long next, long clock) implements FactsRecord {}

    /** A tombstone for a key that no node needs: a leading part's, or else a document's own. */
    record Erasure(DocumentKey key, @Nullable Integer part) implements FactsRecord {}

    /**
     * A delete, a document, or one of a document's parts, which come in order.
     *
     * @param contents null for a delete
     */
    record Version(
            DocumentKey key,
            Origin origin,
            int number,
            boolean last,
            @Nullable EncodedDocument contents) implements FactsRecord {}

    /** A document's records, after those that clear the parts which it no longer has. A delete has no contents. */
    static List<FactsRecord> of(DocumentKey key, Origin origin, List<EncodedDocument> contents, int partsBefore) {
        List<FactsRecord> records = new ArrayList<>();
        int last = Math.max(0, contents.size() - 1);
        for (int number = last; number < partsBefore; number++) {
            records.add(new Erasure(key, number));
        }
        for (int number = 0; number <= last; number++) {
            records.add(
                    new Version(key, origin, number, number == last, contents.isEmpty() ? null : contents.get(number)));
        }
        return records;
    }

    default ProducerRecord<byte[], byte[]> write(Cluster cluster) {
        if (this instanceof Progress progress) {
            byte[] key = ("#" + progress.source()).getBytes(UTF_8);
            return record(
                    cluster, progress.source(), key, new byte[0], progress.source(), progress.next(), progress.clock());
        }
        if (this instanceof Erasure erasure) {
            return record(cluster, erasure.key().source(), erasure.key().bytes(erasure.part()), null);
        }
        Version version = (Version) this;
        return record(
                cluster,
                version.key().source(),
                version.key().bytes(version.last() ? null : version.number()),
                version.contents() == null ? new byte[0] : FactsJson.write(version.contents()),
                version.origin().timestamp(),
                version.origin().offset(),
                version.number(),
                version.last() ? 1 : 0);
    }

    static FactsRecord read(ConsumerRecord<byte[], byte[]> record) {
        Header header = record.headers().lastHeader(HEADER);
        String[] numbers = (header == null ? "" : new String(header.value(), UTF_8)).split(" ", -1);
        if (IntStream.rangeClosed(1, FORMAT).noneMatch(format -> numbers[0].equals(Integer.toString(format)))) {
            throw foreign(record);
        }
        DocumentKey key = DocumentKey.read(record.key());
        if (key == null) {
            return new Progress(Integer.parseInt(numbers[1]), Long.parseLong(numbers[2]), Long.parseLong(numbers[3]));
        }
        if (record.value() == null) {
            String part =
                    new String(record.key(), UTF_8).substring(key.toString().length());
            return new Erasure(key, part.isEmpty() ? null : Integer.valueOf(part.substring(1)));
        }
        return new Version(
                key,
                new Origin(Long.parseLong(numbers[1]), key.source(), Long.parseLong(numbers[2])),
                Integer.parseInt(numbers[3]),
                numbers[4].equals("1"),
                record.value().length == 0 ? null : FactsJson.read(record.value()));
    }

    static EngramException foreign(ConsumerRecord<?, ?> record) {
        return new EngramException("The record at offset " + record.offset() + " of " + record.topic() + "-"
                + record.partition() + " was written by a newer Engram, or by another program.");
    }

    private static ProducerRecord<byte[], byte[]> record(
            Cluster cluster, int source, byte[] key, byte @Nullable [] value, long... numbers) {
        StringBuilder header = new StringBuilder().append(FORMAT);
        for (long number : numbers) {
            header.append(' ').append(number);
        }
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                cluster.facts(), cluster.factsPartitionOf(source).partition(), key, value);
        record.headers().add(HEADER, header.toString().getBytes(UTF_8));
        return record;
    }
}

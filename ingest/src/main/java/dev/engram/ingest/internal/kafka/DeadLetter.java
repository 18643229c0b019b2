package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/** A record that no later try could read. It goes on as it came, with headers that give its cause and origin. Where fields are left out, it is only those headers. */
record DeadLetter(ConsumerRecord<byte[], byte[]> source, int number, String cause) {
    /** The header that has the number of its source. */
    static final String SOURCE = "engram.source";

    /** The header of a letter that lacks its record. */
    static final String OMITTED = "engram.omitted";

    private static final int CAUSE_CHARACTERS = 500;

    /** Room for the headers that are added here. */
    private static final int OWN_BYTES = 4 * CAUSE_CHARACTERS + 512;

    DeadLetter {
        cause = cause.length() > CAUSE_CHARACTERS ? cause.substring(0, CAUSE_CHARACTERS) + "…" : cause;
    }

    /** One that is too large for the topic keeps only its cause and origin. */
    ProducerRecord<byte[], byte[]> write(Cluster cluster) {
        long size = (long) OWN_BYTES + Backlog.size(source);
        for (Header header : source.headers()) {
            size += header.key().getBytes(UTF_8).length + (header.value() == null ? 0 : header.value().length) + 10;
        }
        boolean isBare = isBare(cluster);
        boolean fits = !isBare && size <= cluster.limit(cluster.deadLetters());
        ProducerRecord<byte[], byte[]> letter = fits
                ? new ProducerRecord<>(
                        cluster.deadLetters(),
                        null,
                        source.key(),
                        source.value(),
                        List.of(source.headers().toArray()))
                : new ProducerRecord<>(cluster.deadLetters(), null, new byte[0]);
        BiConsumer<String, Object> header = (name, value) ->
                letter.headers().add("engram." + name, value.toString().getBytes(UTF_8));
        header.accept("cause", cause(cluster));
        header.accept("source", number);
        header.accept("topic", source.topic());
        header.accept("partition", source.partition());
        header.accept("offset", source.offset());
        header.accept("timestamp", source.timestamp());
        if (!fits) {
            header.accept(
                    "omitted",
                    isBare ? "fields are left out of this topic's records" : "the record is too large for this topic");
        }
        return letter;
    }

    String describe(Cluster cluster) {
        return "the record at offset " + source.offset() + " of " + source.topic() + "-" + source.partition() + ": "
                + cause(cluster);
    }

    private boolean isBare(Cluster cluster) {
        return !cluster.settings().mapping().records().omitted().isEmpty()
                && !source.topic().equals(cluster.documents());
    }

    /** A cause can quote the record. */
    private String cause(Cluster cluster) {
        return isBare(cluster) ? cause.replaceFirst("(?s): .*", "").replaceFirst("(?s)\".*\"", "a value") : cause;
    }
}

package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.ingest.Notation;
import dev.engram.ingest.io.Lines;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * What a source's record asks for.
 *
 * @param document null for a delete
 */
record DocumentRecord(String space, String id, @Nullable Document document) {
    private static final Pattern TABLE_ID = Pattern.compile("(?i)\\.[ct]sv$");
    private static final Pattern TABLE_TYPE = Pattern.compile("(?i)text/(?:csv|tab-separated-values)");

    /** Reads a record of the documents topic, or throws {@link InvalidInputException}. */
    static DocumentRecord read(ConsumerRecord<byte[], byte[]> record, SourceTopic topic, UnknownFields unknown) {
        String key = record.key() == null ? "" : text(record.key());
        int slash = key.indexOf('/');
        String space = slash < 0 ? Space.DEFAULT : Limits.checkSpaceName(key.substring(0, slash));
        String id = key.substring(slash + 1);
        if (record.value() == null) {
            return delete(space, id);
        }
        String value = value(record);
        return of(
                space,
                id.isEmpty() && isJson(value)
                        ? DocumentJson.parse(value, () -> topic.place(record), unknown)
                        : document(record, id.isEmpty() ? topic.place(record) : id, unknown),
                record);
    }

    /** A document without a time gets the record's. */
    static DocumentRecord of(String space, Document document, ConsumerRecord<byte[], byte[]> record) {
        return new DocumentRecord(
                space, document.id(), document.time() == null ? document.withTime(timestamp(record)) : document);
    }

    static DocumentRecord delete(String space, String id) {
        if (id.isEmpty()) {
            throw new InvalidInputException("a tombstone needs a key that names the document to delete");
        }
        return new DocumentRecord(space, Limits.checkId(id), null);
    }

    /** In microseconds. */
    static long timestamp(ConsumerRecord<byte[], byte[]> record) {
        return Math.min(Math.max(0, record.timestamp()), Long.MAX_VALUE / 1000) * 1000;
    }

    static String value(ConsumerRecord<byte[], byte[]> record) {
        String value = text(record.value());
        String text = value.startsWith("\uFEFF") ? value.substring(1) : value;
        if (text.isBlank()) {
            throw new InvalidInputException("its value is empty; a delete has a null value");
        }
        return text;
    }

    static Document document(ConsumerRecord<byte[], byte[]> record, String id, UnknownFields unknown) {
        String value = value(record);
        if (isJson(value)) {
            return DocumentJson.parse(value, id, unknown);
        }
        return isTable(record, id)
                ? DocumentJson.ofTable(id, value, Notation.parse(header(record, "dates"), header(record, "decimal")))
                : Document.of(id, value);
    }

    static @Nullable String header(ConsumerRecord<byte[], byte[]> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? null : text(header.value());
    }

    private static boolean isTable(ConsumerRecord<byte[], byte[]> record, String id) {
        return TABLE_ID.matcher(id).find()
                || TABLE_TYPE
                        .matcher(String.valueOf(header(record, "content-type")))
                        .lookingAt();
    }

    /** A NUL is valid UTF-8, but marks a binary format: a schema registry's Avro starts with one. */
    static String text(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            if (text.indexOf('\0') >= 0) {
                throw new InvalidInputException(Lines.NOT_UTF_8);
            }
            return text;
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(Lines.NOT_UTF_8);
        }
    }

    ProducerRecord<byte[], byte[]> write(String topic, IntSupplier partitions) {
        byte[] value = document == null
                ? null
                : DocumentJson.write(document).toString().getBytes(UTF_8);
        byte[] key = (space + "/" + id).getBytes(UTF_8);
        // An entity's versions and its delete must keep their order, and so share a partition.
        String entity = Objects.requireNonNullElse(EntityVersion.entityIdOf(id), id);
        Integer partition = entity.equals(id)
                ? null
                : Integer.valueOf(Utils.toPositive(Utils.murmur2((space + "/" + entity).getBytes(UTF_8)))
                        % partitions.getAsInt());
        return new ProducerRecord<>(topic, partition, key, value);
    }

    static boolean isJson(String value) {
        return value.stripLeading().startsWith("{");
    }
}

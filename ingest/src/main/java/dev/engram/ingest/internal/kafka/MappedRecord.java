package dev.engram.ingest.internal.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Space;
import dev.engram.index.Times;
import dev.engram.ingest.TopicMapping;
import dev.engram.ingest.json.JsonFields;
import dev.engram.ingest.json.UnknownFields;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One record of a user's topic, read as its mapping says. Whatever does not fit is an {@link InvalidInputException}. */
final class MappedRecord {
    private final ConsumerRecord<byte[], byte[]> record;
    private final TopicMapping mapping;
    private @Nullable JsonNode json;

    MappedRecord(ConsumerRecord<byte[], byte[]> record, TopicMapping mapping) {
        this.record = record;
        this.mapping = mapping;
    }

    DocumentRecord read(SourceTopic topic, UnknownFields unknown) {
        if (record.value() == null) {
            if (!mapping.idFrom().equals(TopicMapping.KEY)) {
                throw new InvalidInputException("its value is null, which deletes only with --id-from key");
            }
            return DocumentRecord.delete(space(), key());
        }
        String id = switch (mapping.idFrom()) {
            case TopicMapping.KEY -> key();
            case TopicMapping.POSITION -> topic.place(record);
            default -> required(mapping.idFrom());
        };
        Document document = mapping.textFrom() == null
                ? DocumentRecord.document(record, id, unknown)
                : Document.of(id, required(mapping.textFrom()));
        String time = mapping.timeFrom() == null ? null : at(mapping.timeFrom());
        return DocumentRecord.of(
                space(), time == null ? document : document.withTime(Times.micros(Times.parse(time))), record);
    }

    private String key() {
        if (record.key() == null) {
            throw new InvalidInputException("it has no key to take its id from");
        }
        return DocumentRecord.text(record.key());
    }

    /** A record that should name its space and does not must not end up in a stranger's. */
    private String space() {
        String from = mapping.spaceFrom();
        if (from == null) {
            return Objects.requireNonNullElse(mapping.space(), Space.DEFAULT);
        }
        String named = from.startsWith("/") ? at(from) : DocumentRecord.header(record, from);
        if (named == null && mapping.space() == null) {
            throw new InvalidInputException("it has no " + from + " to name its space");
        }
        return Limits.checkSpaceName(Objects.requireNonNullElse(named, mapping.space()));
    }

    private String required(String pointer) {
        String found = at(pointer);
        if (found == null) {
            throw new InvalidInputException("its value has nothing at " + pointer);
        }
        return found;
    }

    private @Nullable String at(String pointer) {
        if (record.value() == null) {
            throw new InvalidInputException("its value is null, so it has nothing at " + pointer);
        }
        if (json == null) {
            json = JsonFields.parse(DocumentRecord.value(record)).object();
        }
        JsonNode found = json.at(pointer);
        if (found.isMissingNode() || found.isNull()) {
            return null;
        }
        if (!found.isTextual() && !found.isNumber()) {
            throw new InvalidInputException("what its value has at " + pointer + " is neither a string nor a number");
        }
        return found.asText();
    }
}

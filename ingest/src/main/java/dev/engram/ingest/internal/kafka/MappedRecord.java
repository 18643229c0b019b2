package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Space;
import dev.engram.index.Times;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.ingest.Format;
import dev.engram.ingest.TopicMapping;
import dev.engram.ingest.internal.schemas.Registry;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.Envelope;
import dev.engram.ingest.json.JsonFields;
import dev.engram.ingest.json.RecordJson;
import dev.engram.ingest.json.UnknownFields;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One record of a user's topic, read as its mapping says. Whatever does not fit is an {@link InvalidInputException}. */
final class MappedRecord {
    private final ConsumerRecord<byte[], byte[]> record;
    private final TopicMapping mapping;
    private final Registry registry;
    private @Nullable JsonNode json;
    private @Nullable Envelope envelope;

    MappedRecord(ConsumerRecord<byte[], byte[]> record, TopicMapping mapping, Registry registry) {
        this.record = record;
        this.mapping = mapping;
        this.registry = registry;
    }

    /**
     * What it asks for.
     *
     * @param place names it by where it stands */
    DocumentRecord read(String place, UnknownFields unknown) {
        if (record.value() == null) {
            return tombstone();
        }
        if (!isOfEntity()) {
            return document(place, unknown);
        }
        envelope = withHeaders(Envelope.open(json()));
        String space = space();
        RecordJson version = new RecordJson(envelope, mapping.records(), this::entity);
        return version.deletes()
                ? DocumentRecord.delete(space, EntityVersion.entityId(version.entity(), collection()))
                : DocumentRecord.of(space, version.document(collection(), place), record);
    }

    private DocumentRecord tombstone() {
        if (TopicMapping.KEY.equals(mapping.idFrom())) {
            return DocumentRecord.delete(space(), key());
        }
        if (isForDocuments() || record.key() == null) {
            throw new InvalidInputException(
                    "its value is null, which deletes a document only with --id-from key, and an entity only by a key");
        }
        return DocumentRecord.delete(space(), EntityVersion.entityId(entity(), collection()));
    }

    private DocumentRecord document(String place, UnknownFields unknown) {
        String id = switch (Objects.requireNonNullElse(mapping.idFrom(), TopicMapping.POSITION)) {
            case TopicMapping.KEY -> key();
            case TopicMapping.POSITION -> place;
            default -> required(requireNonNull(mapping.idFrom()));
        };
        String space = space();
        String time = mapping.records().timeFrom() == null
                ? null
                : at(mapping.records().timeFrom());
        Document document;
        if (mapping.textFrom() == null && !isJson()) {
            document = DocumentRecord.document(record, id, unknown);
        } else {
            mapping.records().omitted().forEach(new Envelope(json(), json(), null, null, false)::omit);
            document = mapping.textFrom() == null
                    ? DocumentJson.read(((ObjectNode) json()).put("id", id), () -> id, unknown)
                    : Document.of(id, required(mapping.textFrom()));
        }
        return DocumentRecord.of(
                space, time == null ? document : document.withTime(Times.micros(Times.parse(time))), record);
    }

    private boolean isForDocuments() {
        return mapping.format() == Format.JSONL || mapping.idFrom() != null || mapping.textFrom() != null;
    }

    private boolean isOfEntity() {
        if (mapping.format() == Format.RECORDS || mapping.records().entityFrom() != null) {
            return true;
        }
        return !isForDocuments()
                && isJson()
                && !DocumentJson.isDocument(json())
                && (record.key() != null
                        || Envelope.wraps(json())
                        || DocumentRecord.header(record, "ce_subject") != null);
    }

    private boolean isJson() {
        return Registry.frames(record.value()) || DocumentRecord.isJson(DocumentRecord.value(record));
    }

    /** A CloudEvent can have its attributes in headers. */
    private Envelope withHeaders(Envelope own) {
        String time = DocumentRecord.header(record, "ce_time");
        return new Envelope(
                own.outer(),
                own.body(),
                own.subject() == null ? DocumentRecord.header(record, "ce_subject") : own.subject(),
                own.time() == null && time != null ? Times.parse(time) : own.time(),
                own.deletes());
    }

    private String collection() {
        return Objects.requireNonNullElse(mapping.records().collection(), record.topic());
    }

    /** A key that is an object, as Debezium's is, stands for its values, with slashes between them. */
    private String entity() {
        if (record.key() == null) {
            throw new InvalidInputException("it has no key to name its entity; give --entity-from");
        }
        JsonNode key = registry.isKnown() && Registry.frames(record.key()) ? registry.read(record.key()) : plainKey();
        List<JsonNode> values =
                key.isObject() ? Envelope.open(key).body().valueStream().toList() : List.of(key);
        JsonNode bare =
                key.size() == 2 && key.has("schema") && key.path("payload").isValueNode() ? key.get("payload") : null;
        if (bare == null && !values.stream().allMatch(JsonNode::isValueNode)) {
            throw new InvalidInputException("its key is nested, and so names no entity; give --entity-from");
        }
        return bare != null
                ? bare.asText()
                : values.stream().map(JsonNode::asText).collect(Collectors.joining("/"));
    }

    /** Kafka's own serializers write a number as 4 or 8 bytes, and JSON's a string in quotes. */
    private JsonNode plainKey() {
        byte[] bytes = record.key();
        if ((bytes.length == Integer.BYTES || bytes.length == Long.BYTES) && bytes[0] == 0) {
            return TextNode.valueOf(new BigInteger(bytes).toString());
        }
        String key = key();
        return key.matches("(?s)\\{.*}|\".*\"") ? JsonFields.items(key).get(0) : TextNode.valueOf(key);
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
        JsonNode found = envelope == null ? json().at(pointer) : envelope.at(pointer);
        if (found.isMissingNode() || found.isNull()) {
            return null;
        }
        if (!found.isTextual() && !found.isNumber()) {
            throw new InvalidInputException("what its value has at " + pointer + " is neither a string nor a number");
        }
        return found.asText();
    }

    private JsonNode json() {
        if (json == null) {
            json = (Registry.frames(record.value())
                            ? new JsonFields(registry.read(record.value()))
                            : JsonFields.parse(DocumentRecord.value(record)))
                    .object();
        }
        return json;
    }
}

package dev.engram.ingest.internal.schemas;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import io.apicurio.registry.utils.protobuf.schema.FileDescriptorUtils;
import io.apicurio.registry.utils.protobuf.schema.FileDescriptorUtils.ProtobufSchemaContent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the values of one Protobuf schema as JSON. The wire leaves out a zero, a false and an unset field, and each must still replace the value before it. */
final class ProtobufValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String WELL_KNOWN = "google.protobuf.";

    private final FileDescriptor file;

    /** The references are by the names that they are imported under. */
    ProtobufValues(String text, Map<String, String> references) {
        try {
            file = FileDescriptorUtils.parseProtoFileWithDependencies(
                    ProtobufSchemaContent.of("record.proto", text),
                    references.entrySet().stream()
                            .map(other -> ProtobufSchemaContent.of(other.getKey(), other.getValue()))
                            .toList());
        } catch (DescriptorValidationException | FileDescriptorUtils.ParseSchemaException e) {
            throw new IllegalArgumentException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        }
    }

    /** The value starts with the way to its message within the file: a count, and so many indexes. No index means the first. */
    JsonNode read(ByteBuffer bytes) {
        CodedInputStream in = CodedInputStream.newInstance(bytes);
        try {
            int count = in.readSInt32();
            Descriptor type = file.getMessageTypes().get(count == 0 ? 0 : in.readSInt32());
            for (int i = 1; i < count; i++) {
                type = type.getNestedTypes().get(in.readSInt32());
            }
            return message(DynamicMessage.parseFrom(type, in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode message(Message message) {
        ObjectNode json = NODES.objectNode();
        for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
            Object value = message.getField(field);
            if (value instanceof List<?> items) {
                ArrayNode list = NODES.arrayNode()
                        .addAll(items.stream().map(item -> value(field, item)).toList());
                ObjectNode map = NODES.objectNode();
                list.forEach(entry -> map.set(entry.path("key").asText(), entry.path("value")));
                json.set(field.getName(), field.isMapField() ? map : list);
            } else {
                json.set(
                        field.getName(),
                        field.hasPresence() && !message.hasField(field) ? NODES.nullNode() : value(field, value));
            }
        }
        String type = message.getDescriptorForType().getFullName();
        if (type.equals(WELL_KNOWN + "Timestamp")) {
            return NODES.textNode(Instant.ofEpochSecond(
                            json.path("seconds").asLong(), json.path("nanos").asLong())
                    .toString());
        }
        return type.startsWith(WELL_KNOWN) && json.size() == 1 && json.has("value") ? json.get("value") : json;
    }

    private static JsonNode value(FieldDescriptor field, Object value) {
        return switch (field.getType()) {
            case MESSAGE, GROUP -> message((Message) value);
            case ENUM -> NODES.textNode(((EnumValueDescriptor) value).getName());
            case STRING -> NODES.textNode((String) value);
            case BYTES -> NODES.binaryNode(((ByteString) value).toByteArray());
            case BOOL -> NODES.booleanNode((Boolean) value);
            case FLOAT -> NODES.numberNode((Float) value);
            case DOUBLE -> NODES.numberNode((Double) value);
            case UINT32, FIXED32 -> NODES.numberNode(Integer.toUnsignedLong((Integer) value));
            case UINT64, FIXED64 -> NODES.numberNode(new BigInteger(Long.toUnsignedString((Long) value)));
            default -> NODES.numberNode(((Number) value).longValue());
        };
    }
}

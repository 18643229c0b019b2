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
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import io.apicurio.registry.utils.protobuf.schema.FileDescriptorUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the values of one Protobuf schema as JSON. The wire leaves out a zero, a false and an unset field, and each must still replace the value before it. */
final class ProtobufValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String WELL_KNOWN = "google.protobuf.";

    private final ProtoFileElement source;
    private final FileDescriptor file;

    /** The references are by the names that they are imported under, each after those that it imports. */
    ProtobufValues(String text, Map<String, String> references) {
        Map<String, String> texts = new HashMap<>();
        Map<String, FileDescriptor> files = new HashMap<>();
        references.forEach((name, written) -> {
            ProtoFileElement other = parse(written);
            files.put(name, build(other, "reference" + files.size() + ".proto", texts, files));
            texts.put(name, other.toSchema());
        });
        source = parse(text);
        file = build(source, "record.proto", texts, files);
    }

    /** The value starts with the way to its message within the file: a count, and so many indexes. No index means the first. */
    JsonNode read(ByteBuffer bytes) {
        CodedInputStream in = CodedInputStream.newInstance(bytes);
        try {
            int count = in.readSInt32();
            // The indexes count the messages of the text. Its descriptor also has imported ones, and the entries of
            // maps.
            TypeElement declared = declared(source.getTypes(), count == 0 ? 0 : in.readSInt32());
            Descriptor type = file.findMessageTypeByName(declared.getName());
            for (int i = 1; i < count; i++) {
                declared = declared(declared.getNestedTypes(), in.readSInt32());
                type = type.findNestedTypeByName(declared.getName());
            }
            return message(DynamicMessage.parseFrom(type, in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static TypeElement declared(List<TypeElement> types, int index) {
        return types.stream().filter(MessageElement.class::isInstance).toList().get(index);
    }

    private static ProtoFileElement parse(String text) {
        return ProtoParser.Companion.parse(Location.get(""), text);
    }

    /** The library finds a package only on a line of its own, so it is given each text as the parser writes it. */
    private static FileDescriptor build(
            ProtoFileElement schema, String name, Map<String, String> texts, Map<String, FileDescriptor> files) {
        try {
            return FileDescriptorUtils.protoFileToFileDescriptor(
                    schema.toSchema(), name, Optional.ofNullable(schema.getPackageName()), texts, files);
        } catch (DescriptorValidationException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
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

package dev.engram.ingest.internal.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Reads the values of one Avro schema as JSON. A union is its value alone, and times and decimals are written out. */
final class AvroValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** A schema may hold itself. */
    private static final int DEEPEST = 64;

    /** Items such as nulls take no bytes, so a short value can claim any number of them. */
    private static final int MOST_ITEMS = 100_000;

    private final Schema schema;

    /** Reads a schema after those that it refers to. */
    AvroValues(String text, Collection<String> references) {
        Schema.Parser parser = new Schema.Parser().setValidateDefaults(false);
        references.forEach(parser::parse);
        schema = parser.parse(text);
    }

    JsonNode read(ByteBuffer bytes) {
        BinaryDecoder decoder = DecoderFactory.get()
                .binaryDecoder(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), null);
        try {
            JsonNode json = new Reading(decoder, bytes.remaining()).read(schema, 0);
            if (!decoder.isEnd()) {
                throw new IOException("bytes are left over");
            }
            return json;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Avro's generic reader would set aside whatever room a damaged length asks for. */
    private static final class Reading {
        private final BinaryDecoder in;
        private final int size;
        private int items;

        Reading(BinaryDecoder in, int size) {
            this.in = in;
            this.size = size;
        }

        JsonNode read(Schema type, int depth) throws IOException {
            if (depth > DEEPEST || ++items > MOST_ITEMS) {
                throw new InvalidInputException("it is nested too deeply, or has too many values");
            }
            return switch (type.getType()) {
                case RECORD -> {
                    ObjectNode object = NODES.objectNode();
                    for (Schema.Field field : type.getFields()) {
                        object.set(field.name(), read(field.schema(), depth + 1));
                    }
                    yield object;
                }
                case ARRAY -> {
                    ArrayNode list = NODES.arrayNode();
                    for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
                        list.add(read(type.getElementType(), depth + 1));
                    }
                    yield list;
                }
                case MAP -> {
                    ObjectNode object = NODES.objectNode();
                    for (long left = in.readMapStart(); left > 0; left = left > 1 ? left - 1 : in.mapNext()) {
                        object.set(new String(bytes(in.readLong()), UTF_8), read(type.getValueType(), depth + 1));
                    }
                    yield object;
                }
                case UNION -> read(type.getTypes().get(in.readIndex()), depth);
                case ENUM -> NODES.textNode(type.getEnumSymbols().get(in.readEnum()));
                case STRING -> NODES.textNode(new String(bytes(in.readLong()), UTF_8));
                case BYTES -> binary(type, bytes(in.readLong()));
                case FIXED -> binary(type, bytes(type.getFixedSize()));
                case INT, LONG -> whole(type, in.readLong());
                case FLOAT -> NODES.numberNode(in.readFloat());
                case DOUBLE -> NODES.numberNode(in.readDouble());
                case BOOLEAN -> NODES.booleanNode(in.readBoolean());
                case NULL -> NODES.nullNode();
            };
        }

        private byte[] bytes(long length) throws IOException {
            if (length < 0 || length > size) {
                throw new IOException("a length is past its end");
            }
            byte[] bytes = new byte[(int) length];
            in.readFixed(bytes);
            return bytes;
        }
    }

    private static JsonNode binary(Schema type, byte[] bytes) {
        return type.getLogicalType() instanceof LogicalTypes.Decimal decimal
                ? DecimalNode.valueOf(new BigDecimal(new BigInteger(bytes), decimal.getScale()))
                : NODES.binaryNode(bytes);
    }

    /** Debezium names its types of time in a property of its own. */
    private static JsonNode whole(Schema type, long number) {
        return switch (type.getLogicalType() == null
                ? String.valueOf(type.getProp("connect.name"))
                : type.getLogicalType().getName()) {
            case "date", "io.debezium.time.Date" ->
                NODES.textNode(LocalDate.ofEpochDay(number).toString());
            case "timestamp-millis", "local-timestamp-millis", "io.debezium.time.Timestamp" ->
                instant(number, ChronoUnit.MILLIS);
            case "timestamp-micros", "local-timestamp-micros", "io.debezium.time.MicroTimestamp" ->
                instant(number, ChronoUnit.MICROS);
            case "timestamp-nanos", "local-timestamp-nanos", "io.debezium.time.NanoTimestamp" ->
                instant(number, ChronoUnit.NANOS);
            case "time-millis" ->
                NODES.textNode(
                        LocalTime.MIDNIGHT.plus(number, ChronoUnit.MILLIS).toString());
            case "time-micros" ->
                NODES.textNode(
                        LocalTime.MIDNIGHT.plus(number, ChronoUnit.MICROS).toString());
            default -> NODES.numberNode(number);
        };
    }

    private static JsonNode instant(long number, ChronoUnit unit) {
        return NODES.textNode(Instant.EPOCH.plus(number, unit).toString());
    }
}

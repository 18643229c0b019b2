package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.UnavailableException;
import dev.engram.ingest.internal.schemas.Registry;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RegistryTest {
    private static final String AVRO = """
        {"type": "record", "name": "Loom", "fields": [
          {"name": "weaver", "type": ["null", "string"]},
          {"name": "yarns", "type": {"type": "array", "items": {"type": "enum", "name": "Yarn", "symbols": ["silk", "wool"]}}},
          {"name": "counts", "type": {"type": "map", "values": "int"}},
          {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2}},
          {"name": "oiled", "type": {"type": "long", "logicalType": "timestamp-millis"}}]}""";

    private FakeRegistry server;
    private Registry registry;

    @BeforeEach
    void start() throws IOException {
        server = new FakeRegistry();
        registry = new Registry(server.settings());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void avroKeepsItsTypesAndDamageIsRefused() throws IOException {
        server.add(1, "AVRO", AVRO);
        byte[] value = FakeRegistry.avro(1, AVRO, """
            {"weaver": {"string": "Åsa"}, "yarns": ["wool", "silk"], "counts": {"warp": 40}, "price": "\\u0004\\u00d2", "oiled": 1767225600000}""");

        assertThat(registry.read(value)).hasToString("""
            {"weaver":"Åsa","yarns":["wool","silk"],"counts":{"warp":40},"price":12.34,"oiled":"2026-01-01T00:00:00Z"}""");
        Random random = new Random(1);
        for (int length = 5; length < value.length; length++) {
            byte[] cut = Arrays.copyOf(value, length);
            assertThatThrownBy(() -> registry.read(cut)).isInstanceOf(InvalidInputException.class);
            byte[] damaged = value.clone();
            damaged[length] = (byte) random.nextInt();
            assertThat(catchThrowable(() -> registry.read(damaged)))
                    .matches(failure -> failure == null || failure instanceof InvalidInputException);
        }
    }

    @Test
    void protobufStatesItsZerosAndFollowsImportsAndIndexes() throws IOException {
        server.add(2, "PROTOBUF", """
            syntax = "proto3";
            package mill;
            import "google/protobuf/timestamp.proto";
            import "shared/yarn.proto";
            enum Shift { DAY = 0; }
            message Other {}
            message Loom {
              int32 faults = 1;
              optional string weaver = 2;
              google.protobuf.Timestamp oiled = 3;
              Yarn yarn = 4;
              map<string, int32> counts = 5;
            }""")
                .putArray("references")
                .addObject()
                .put("name", "shared/yarn.proto")
                .put("subject", "yarn")
                .put("version", 1);
        server.answers.put(
                "/subjects/yarn/versions/1",
                server.add(3, "PROTOBUF", "syntax = \"proto3\"; package mill; message Yarn { string fibre = 1; }"));
        // One index, which is 1; then fields 3, 4 and 5.
        byte[] value = FakeRegistry.framed(
                2, HexFormat.of().parseHex("0202" + "1a02083c" + "22060a0473696c6b" + "2a050a01611007"));

        assertThat(registry.read(value)).hasToString("""
            {"faults":0,"oiled":"1970-01-01T00:01:00Z","yarn":{"fibre":"silk"},"counts":{"a":7},"weaver":null}""");
        assertThat(registry.read(FakeRegistry.framed(2, (byte) 0))).hasToString("{}");
    }

    @Test
    void onlyTheRegistrysOwnWordMakesASchemaUnknown() {
        server.add(4, "JSON", "{}");
        byte[] value = FakeRegistry.framed(4, "{\"a\": 1}".getBytes(UTF_8));
        Registry stranger =
                new Registry(Map.of(Registry.URL, server.settings().get(Registry.URL), "bearer.auth.token", "secret"));

        assertThatThrownBy(() -> stranger.read(value))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("credentials")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> registry.read(FakeRegistry.framed(9)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("no schema 9");
        assertThat(registry.read(value)).hasToString("{\"a\":1}");
    }
}

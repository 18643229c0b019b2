package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.engram.ingest.internal.schemas.Registry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** A schema registry on loopback that wants a password, and can be taken down. */
final class FakeRegistry implements AutoCloseable {
    final Map<String, JsonNode> answers = new ConcurrentHashMap<>();
    volatile boolean down;

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    FakeRegistry() throws IOException {
        server.createContext("/", exchange -> {
            JsonNode found = answers.get(exchange.getRequestURI().getPath());
            boolean isKnown =
                    "Basic YW5uOndvcmQ=".equals(exchange.getRequestHeaders().getFirst("Authorization"));
            int status = down ? 503 : !isKnown ? 401 : found == null ? 404 : 200;
            byte[] body = (status == 200 ? found.toString() : "{\"error_code\": " + status + "03}").getBytes(UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    Map<String, String> settings() {
        return Map.of(
                Registry.URL,
                "http://127.0.0.1:" + server.getAddress().getPort() + "/",
                "basic.auth.user.info",
                "ann:word");
    }

    ObjectNode add(int id, String type, String schema) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("schema", schema);
        answers.put("/schemas/ids/" + id, type.equals("AVRO") ? json : json.put("schemaType", type));
        return json;
    }

    static byte[] framed(int id, byte... value) {
        return ByteBuffer.allocate(5 + value.length)
                .put((byte) 0)
                .putInt(id)
                .put(value)
                .array();
    }

    static byte[] avro(int id, String schema, String json) throws IOException {
        Schema parsed = new Schema.Parser().parse(schema);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new GenericDatumWriter<>(parsed)
                .write(
                        new GenericDatumReader<>(parsed)
                                .read(null, DecoderFactory.get().jsonDecoder(parsed, json)),
                        EncoderFactory.get().directBinaryEncoder(bytes, null));
        return framed(id, bytes.toByteArray());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

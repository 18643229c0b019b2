package dev.engram.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.engram.broker.BrokerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Two nodes of one stream behind one address. Writes go to one and reads to the other, and every exchange is held to the description.
 * For a user whose id starts with "lossy", the first response to each write is lost.
 */
final class Replicas implements AutoCloseable {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final String JAR =
            Path.of(System.getProperty("engram.jar")).toAbsolutePath().toString();

    final List<String> faults = new CopyOnWriteArrayList<>();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Set<String> lost = ConcurrentHashMap.newKeySet();
    private final List<Process> processes = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final String writing;
    private final String reading;
    private final Description description;
    private final HttpServer server;

    Replicas(Path folder) throws Exception {
        // A node that runs no encoder acknowledges a write before any node can read it.
        writing = start(folder.resolve("writing"), "--no-encode");
        reading = start(folder.resolve("reading"));
        while (get(reading + "/q/health/ready").statusCode() != 200
                || get(writing + "/q/health/ready").statusCode() != 200) {
            Thread.sleep(100);
        }
        description = new Description(
                Connection.JSON.readTree(get(reading + "/q/openapi?format=json").body()));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::forward);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            String method = exchange.getRequestMethod();
            URI address = exchange.getRequestURI();
            byte[] body = exchange.getRequestBody().readAllBytes();
            boolean writes = method.equals("DELETE")
                    || (method.equals("POST") && address.getPath().matches(".*/(documents|retract)"));
            HttpResponse<byte[]> response = http.sendAsync(
                            HttpRequest.newBuilder(URI.create((writes ? writing : reading) + address))
                                    .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                                    .build(),
                            HttpResponse.BodyHandlers.ofByteArray())
                    .join();
            description
                    .faults(
                            method,
                            address,
                            Connection.JSON.readTree(body),
                            response.statusCode(),
                            Connection.JSON.readTree(response.body()))
                    .forEach(fault -> faults.add(method + " " + address + ": " + fault));
            if (writes && address.getPath().contains("/user-lossy") && lost.add(method + address.getPath())) {
                return;
            }
            Stream.of("Content-Type", "Engram-Position")
                    .forEach(name -> response.headers()
                            .firstValue(name)
                            .ifPresent(value -> exchange.getResponseHeaders().add(name, value)));
            exchange.sendResponseHeaders(
                    response.statusCode(), response.body().length == 0 ? -1 : response.body().length);
            exchange.getResponseBody().write(response.body());
        }
    }

    private HttpResponse<String> get(String address) throws Exception {
        return http.send(HttpRequest.newBuilder(URI.create(address)).build(), HttpResponse.BodyHandlers.ofString());
    }

    private String start(Path store, String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + store.getParent(),
                "-jar",
                JAR,
                "serve",
                "--port",
                "0",
                "--store",
                store.toString(),
                "--kafka",
                BrokerProcess.servers()));
        command.addAll(List.of(options));
        Path log = Path.of(store + ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        processes.add(process);
        while (true) {
            Matcher listening = Pattern.compile("Listening on (\\S+)\\. ").matcher(Files.readString(log));
            if (listening.find()) {
                return listening.group(1);
            }
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            Thread.sleep(100);
        }
    }
}

package dev.engram.benchmarks.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.benchmarks.stream.Member;
import dev.engram.benchmarks.stream.Node;
import dev.engram.broker.BrokerProcess;
import dev.engram.index.EngramException;
import dev.engram.ingest.io.TemporaryFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The packaged service in a process of its own, on an empty store. */
final class Server implements AutoCloseable {
    static {
        System.setProperty("http.maxConnections", "1024");
        System.setProperty("sun.net.http.retryPost", "false");
    }

    private record Response(int status, String body) {}

    private final TemporaryFolder folder = new TemporaryFolder();
    private final Member member;
    private final Node node;

    /** The whole heap is resident from the start, so whatever else is resident is native memory. */
    Server(String model, int heapMegabytes) throws IOException {
        this(
                ownJar(),
                model,
                List.of("-Xms" + heapMegabytes + "m", "-Xmx" + heapMegabytes + "m", "-XX:+AlwaysPreTouch"));
    }

    Server(Path jar, String model, List<String> javaOptions) throws IOException {
        node = new Node(BrokerProcess.freePort());
        member = new Member(
                "service",
                jar,
                folder.path(),
                javaOptions,
                List.of("serve", "--model=" + model, "--port=" + node.port()));
        while (!node.isReady()) {
            member.revive();
            LockSupport.parkNanos(100_000_000);
        }
    }

    static Path ownJar() {
        return Path.of(System.getProperty("engram.jar", "quarkus-run.jar"));
    }

    /** The status of a request in the default space, which is 0 if the connection failed. */
    int status(String method, String path, String body) {
        try {
            return send(method, path, body).status();
        } catch (IOException e) {
            return 0;
        }
    }

    String call(String method, String path, String body) {
        try {
            Response response = send(method, path, body);
            if (response.status() != 200) {
                throw new EngramException(path + " got " + response);
            }
            return response.body();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What a full collection leaves. */
    double liveHeapMegabytes() throws IOException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        Process histogram =
                new ProcessBuilder(jcmd.toString(), Long.toString(member.pid()), "GC.class_histogram").start();
        try (BufferedReader lines = histogram.inputReader(UTF_8)) {
            String total = lines.lines()
                    .filter(line -> line.startsWith("Total"))
                    .findFirst()
                    .orElseThrow();
            return Long.parseLong(total.replaceFirst(".* ", "")) / (double) (1 << 20);
        }
    }

    long pid() {
        return member.pid();
    }

    @Override
    public void close() {
        member.close();
        folder.close();
    }

    /** On the caller's thread. The JDK's newer client hands a request between threads, and would be most of its time. */
    private Response send(String method, String path, String body) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create("http://127.0.0.1:" + node.port() + Node.SPACE + path)
                        .toURL()
                        .openConnection();
        connection.setRequestMethod(method);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setReadTimeout(60_000);
        if (!body.isEmpty()) {
            connection.setDoOutput(true);
            connection.getOutputStream().write(body.getBytes(UTF_8));
        }
        int status = connection.getResponseCode();
        try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            return new Response(status, new String(in.readAllBytes(), UTF_8));
        }
    }
}

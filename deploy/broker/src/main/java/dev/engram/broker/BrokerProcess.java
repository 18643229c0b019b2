package dev.engram.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The broker as a child process. Tests share one, which stops with their JVM, or start one of their own to harm. */
public final class BrokerProcess implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private static final int FIRST_PORT = 20_000;
    private static final int PORTS = 12_000;
    private static final int STARTS = 3;

    private static final AtomicInteger nextPort =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(PORTS));
    private static @Nullable String servers;

    private final int port;
    private final @Nullable Path folder;
    private Process process;

    /** Tries several ports, because another process may take one between its choice and its use. */
    private BrokerProcess(@Nullable Path folder) throws IOException {
        this.folder = folder;
        Process ready = null;
        int tried = 0;
        for (int start = 1; ready == null; start++) {
            tried = freePort();
            try {
                ready = launch(tried, folder);
            } catch (IOException e) {
                if (start == STARTS) {
                    throw e;
                }
            }
        }
        port = tried;
        process = ready;
    }

    /** The shared broker's address. The first call starts it. */
    public static synchronized String servers() throws IOException {
        if (servers == null) {
            BrokerProcess shared = new BrokerProcess(null);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                shared.process.toHandle().destroy();
                shared.process.onExit().join();
            }));
            servers = shared.address();
        }
        return servers;
    }

    /**
     * Starts a broker that keeps its data and its log in a folder.
     *
     * @param settings in place of the defaults; {@code listeners} are in addition to the plain one. For OAuth, it may read {@code keys.json} in the folder.
     */
    public static BrokerProcess start(Path folder, Map<String, String> settings) throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        try (Writer writer =
                Files.newBufferedWriter(Files.createDirectories(folder).resolve(LocalBroker.OWN_SETTINGS))) {
            properties.store(writer, null);
        }
        return new BrokerProcess(folder);
    }

    /**
     * A loopback port that was free a moment ago. It is below those that the system gives to outgoing connections, one
     * of which could otherwise take it before its server has started, or while that restarts.
     */
    public static int freePort() throws IOException {
        for (int tried = 0; tried < PORTS; tried++) {
            int port = FIRST_PORT + nextPort.getAndIncrement() % PORTS;
            if (isFree(port)) {
                return port;
            }
        }
        throw new BindException("No loopback port is free");
    }

    public String address() {
        return HOST + ":" + port;
    }

    /** Starts it again, after {@link #close}, with the data that it had. */
    public void restart() throws IOException {
        process = launch(port, folder);
    }

    /** As {@code kill -9}. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    static ServerSocket listen(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }

    private static boolean isFree(int port) throws IOException {
        try (ServerSocket ignored = listen(port)) {
            return true;
        } catch (BindException e) {
            return false;
        }
    }

    private static Process launch(int port, @Nullable Path folder) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(
                java, "-Xmx512m", "-XX:TieredStopAtLevel=1", "dev.engram.broker.LocalBroker", "" + port);
        Path log;
        if (folder == null) {
            log = Files.createTempFile("engram-kafka-", ".log");
            log.toFile().deleteOnExit();
        } else {
            log = folder.resolve("broker.log");
            builder.command().add(folder.toString());
            builder.command()
                    .add(
                            1,
                            "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls="
                                    + folder.resolve("keys.json").toUri());
        }
        builder.redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().put("CLASSPATH", classpath());
        Process process = builder.start();
        if (process.inputReader(UTF_8).readLine() == null) {
            throw new IOException("The broker stopped before it was ready, with the status "
                    + process.onExit().join().exitValue() + ". " + Files.readString(log));
        }
        return process;
    }

    private static String classpath() throws IOException {
        try (InputStream jars = requireNonNull(BrokerProcess.class.getResourceAsStream("/broker.classpath"))) {
            Path own = Path.of(BrokerProcess.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return own + File.pathSeparator + new String(jars.readAllBytes(), UTF_8);
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}

package dev.engram.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.BindException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/** Runs the broker in the foreground, and removes its data when the process is told to stop. */
public final class LocalBroker {
    static final String OWN_SETTINGS = "own.properties";

    private LocalBroker() {}

    /**
     * The arguments are the port, and optionally a folder that keeps the data and has settings of its own. One line on
     * standard output says that the broker is ready.
     */
    public static void main(String[] arguments) throws IOException {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        int port = Integer.parseInt(arguments[0]);
        int controllerPort = controllerPort(port);
        boolean isKept = arguments.length > 1;
        Path folder = isKept ? Path.of(arguments[1]) : Files.createTempDirectory("engram-kafka-");
        Path file = folder.resolve("server.properties");
        boolean isNew = !Files.exists(file);
        if (isNew) {
            Properties own =
                    isKept ? Utils.loadProps(folder.resolve(OWN_SETTINGS).toString()) : new Properties();
            format(settings(port, controllerPort, folder.resolve("data"), own), file);
        }
        KafkaRaftServer server =
                new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(file.toString()), false), Time.SYSTEM);
        if (!isKept) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
        }
        try {
            server.startup();
        } catch (RuntimeException e) {
            // The controller's threads would keep the process alive. The next start may have other ports.
            System.err.println("local-kafka: Kafka did not start: " + e.getMessage());
            server.shutdown();
            if (isNew) {
                Utils.delete(folder.resolve("data").toFile());
                Files.delete(file);
            }
            System.exit(1);
        }
        System.out.println("Kafka is ready at " + BrokerProcess.HOST + ":" + port + ". Its data is in " + folder
                + " until it stops.");
        server.awaitShutdown();
    }

    /** Holds the broker's port meanwhile, so that the two differ, and exits if that is taken. */
    private static int controllerPort(int port) throws IOException {
        try (ServerSocket ignored = BrokerProcess.listen(port)) {
            return BrokerProcess.freePort();
        } catch (BindException e) {
            System.err.println("local-kafka: cannot listen on port " + port + ": " + e.getMessage());
            System.exit(1);
            throw e;
        }
    }

    private static Properties settings(int port, int controllerPort, Path data, Properties own) {
        String broker = "PLAINTEXT://" + BrokerProcess.HOST + ":" + port
                + (own.containsKey("listeners") ? "," + own.remove("listeners") : "");
        String controller = BrokerProcess.HOST + ":" + controllerPort;
        Properties settings = new Properties();
        settings.setProperty("process.roles", "broker,controller");
        settings.setProperty("node.id", "1");
        settings.setProperty("listeners", broker + ",CONTROLLER://" + controller);
        settings.setProperty("advertised.listeners", broker);
        settings.setProperty("controller.listener.names", "CONTROLLER");
        settings.setProperty(
                "listener.security.protocol.map", "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL");
        settings.setProperty("controller.quorum.voters", "1@" + controller);
        settings.setProperty("log.dirs", data.toString());
        // The defaults of the internal topics assume three brokers.
        settings.setProperty("offsets.topic.replication.factor", "1");
        settings.setProperty("offsets.topic.num.partitions", "1");
        settings.setProperty("transaction.state.log.replication.factor", "1");
        settings.setProperty("transaction.state.log.min.isr", "1");
        settings.setProperty("transaction.state.log.num.partitions", "1");
        settings.setProperty("group.initial.rebalance.delay.ms", "0");
        settings.setProperty("log.cleaner.dedupe.buffer.size", "16777216");
        settings.setProperty("log.cleaner.backoff.ms", "500");
        settings.setProperty("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
        settings.putAll(own);
        return settings;
    }

    private static void format(Properties settings, Path file) throws IOException {
        try (Writer writer = Files.newBufferedWriter(file)) {
            settings.store(writer, null);
        }
        String[] command = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", file.toString()};
        if (StorageTool.execute(command, new PrintStream(OutputStream.nullOutputStream())) != 0) {
            throw new IOException("Kafka could not format its data folder");
        }
    }

    private static void stop(KafkaRaftServer server, Path folder) {
        server.shutdown();
        try {
            Utils.delete(folder.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

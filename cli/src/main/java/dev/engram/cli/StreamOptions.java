package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.io.FileFailure;
import dev.engram.ingest.io.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a stream is, and how to connect to it. */
final class StreamOptions {
    @Option(names = "--kafka", paramLabel = "SERVERS", description = "The brokers, as host:port,host:port.")
    @Nullable
    String servers;

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "A properties file of Kafka client settings, such as those for TLS and SASL.")
    @Nullable
    Path config;

    @Option(
            names = {"-X", "--kafka-property"},
            paramLabel = "NAME=VALUE",
            description = "One such setting, which wins over the file's.")
    Map<String, String> properties = new HashMap<>();

    @Option(
            names = "--topic-prefix",
            paramLabel = "P",
            description = "Use P.documents, P.facts, P.control and P.dead-letters. Default: engram")
    String prefix = KafkaSettings.DEFAULT_PREFIX;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            converter = Count.class,
            description = "How many partitions new topics get. Default: 1")
    int partitions = 1;

    @Option(
            names = "--models",
            paramLabel = "DIR",
            description = "A folder of *.model files, for spaces that are bound to other models.")
    @Nullable
    Path models;

    KafkaSettings settings() {
        return settings(settings -> settings);
    }

    /** What the settings refuse is wrong usage. */
    KafkaSettings settings(UnaryOperator<KafkaSettings> completion) {
        if (servers == null) {
            throw new WrongUsageException("--kafka SERVERS is missing.");
        }
        if (models != null && !Files.isDirectory(models)) {
            throw new EngramException(models + ": there is no such folder");
        }
        Map<String, String> client = config == null ? new HashMap<>() : read(config);
        client.putAll(properties);
        try {
            return completion.apply(new KafkaSettings(servers, prefix, partitions, models).withClient(client));
        } catch (InvalidInputException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
    }

    private static Map<String, String> read(Path file) {
        Properties properties = new Properties();
        try (InputStream input = Files.newInputStream(file)) {
            properties.load(
                    new StringReader(Lines.readWhole(Lines.decode(input, UTF_8), file.toString(), length -> {})));
        } catch (IOException e) {
            throw new EngramException(file + ": " + FileFailure.reason(e), e);
        } catch (IllegalArgumentException e) {
            throw new EngramException(file + ": " + e.getMessage() + " Write a backslash as two.", e);
        }
        Map<String, String> settings = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> settings.put(name, properties.getProperty(name)));
        return settings;
    }
}

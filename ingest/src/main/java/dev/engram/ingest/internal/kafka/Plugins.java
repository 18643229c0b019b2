package dev.engram.ingest.internal.kafka;

import dev.engram.index.EngramException;
import dev.engram.ingest.io.FileFailure;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** The user's own classes for Kafka's clients, such as a login module. */
final class Plugins {
    /** The setting that names a folder of jars. */
    static final String FOLDER = "plugin.path";

    private static final String ALLOWED_URLS = "org.apache.kafka.sasl.oauthbearer.allowed.urls";
    private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private Plugins() {}

    /** Kafka finds classes through the thread that makes a client, and the client's own threads inherit that. */
    static <T> T making(Map<String, String> settings, Supplier<T> client) {
        allowTokenServers(settings);
        String folder = settings.get(FOLDER);
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(folder == null ? usual : LOADERS.computeIfAbsent(folder, Plugins::loader));
        try {
            return client.get();
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    /** Kafka asks a token only of an address that the process has listed. Here whoever gives the settings also starts the process. */
    private static synchronized void allowTokenServers(Map<String, String> settings) {
        Set<String> allowed =
                new LinkedHashSet<>(List.of(System.getProperty(ALLOWED_URLS, "").split(",", -1)));
        settings.forEach((name, url) -> {
            if (name.endsWith("sasl.oauthbearer.token.endpoint.url") && allowed.add(url.strip())) {
                allowed.remove("");
                System.setProperty(ALLOWED_URLS, String.join(",", allowed));
            }
        });
    }

    private static ClassLoader loader(String folder) {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of(folder), "*.jar")) {
            List<URL> addresses = new ArrayList<>();
            for (Path jar : jars) {
                addresses.add(jar.toUri().toURL());
            }
            return new URLClassLoader(addresses.toArray(URL[]::new), KafkaConsumer.class.getClassLoader());
        } catch (IOException e) {
            throw new EngramException(FOLDER + "=" + folder + ": " + FileFailure.reason(e), e);
        }
    }
}

package dev.engram.machine.internal.networks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** The file of a model that is so small that each of its weights has a name and a line. */
public final class NamedWeights {
    private NamedWeights() {}

    /** From a resource beside a class. */
    public static Map<String, Double> read(Class<?> owner, String resource) {
        Properties file = new Properties();
        try (InputStream input = requireNonNull(owner.getResourceAsStream(resource))) {
            file.load(input);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, name -> Double.valueOf(file.getProperty(name))));
    }

    public static String line(Object name, double weight) {
        return String.format(Locale.ROOT, "%s=%.3f", name, weight);
    }
}

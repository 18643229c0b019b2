package dev.engram.training.internal.descent;

import dev.engram.machine.internal.networks.NamedWeights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The weights of a small linear model, by the names of its features. */
public final class WeightsFile {
    private WeightsFile() {}

    public static Map<String, Double> weights(List<? extends Enum<?>> features, double[] values) {
        Map<String, Double> named = new LinkedHashMap<>();
        features.forEach(feature -> named.put(feature.name(), values[named.size()]));
        return named;
    }

    /** As {@link NamedWeights} reads them. */
    public static void write(Path file, Map<?, Double> weights) throws IOException {
        Files.write(
                file,
                weights.entrySet().stream()
                        .map(weight -> NamedWeights.line(weight.getKey(), weight.getValue()))
                        .toList());
    }
}

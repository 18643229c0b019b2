package dev.engram.machine.internal.search;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.NamedWeights;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The learned weights that make one score of a passage's {@link Feature}s. Scores are logits: a passage with 1 more is
 * about e times as likely to be the one that is wanted.
 *
 * @param reranker the weight of the cross-encoder's logit beside that score
 */
public record Fusion(Map<Feature, Double> weights, double reranker) {
    private static final Lazy<Fusion> SHIPPED = new Lazy<>(Fusion::load);
    private static final String RERANKER = "RERANKER";

    public Fusion {
        weights = new EnumMap<>(weights);
    }

    static Fusion shipped() {
        return SHIPPED.get();
    }

    double score(double[] features) {
        double score = 0;
        int at = 0;
        for (Feature feature : Feature.ALL) {
            score += weight(feature) * features[at++];
        }
        return score;
    }

    /** A feature's weight, as a share of what having all the words brings. */
    double againstWords(Feature feature) {
        return weight(feature)
                / Stream.of(Feature.WORDS, Feature.SENTENCE, Feature.BM25_AROUND)
                        .mapToDouble(this::weight)
                        .sum();
    }

    /** The lines of its file. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        weights.forEach((feature, weight) -> lines.add(NamedWeights.line(feature, weight)));
        lines.add(NamedWeights.line(RERANKER, reranker));
        return lines;
    }

    private double weight(Feature feature) {
        return requireNonNull(weights.get(feature));
    }

    private static Fusion load() {
        Map<String, Double> file = NamedWeights.read(Fusion.class, "fusion.properties");
        return new Fusion(
                Feature.ALL.stream()
                        .collect(Collectors.toMap(
                                feature -> feature, feature -> requireNonNull(file.get(feature.name())))),
                requireNonNull(file.get(RERANKER)));
    }
}

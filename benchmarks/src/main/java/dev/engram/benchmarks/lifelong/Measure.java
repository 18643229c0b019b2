package dev.engram.benchmarks.lifelong;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import java.util.Locale;

/**
 * One story at one length.
 *
 * @param median of a question, in milliseconds
 * @param medianRatio over that of the short story, asked in the same run
 * @param rate in sentences a second, over the last million at most
 */
@JsonPropertyOrder({"story", "sentences"})
record Measure(
        String story,
        long sentences,
        double accuracy,
        double median,
        double p99,
        double medianRatio,
        double p99Ratio,
        double rate,
        double megabytes,
        double bytesPerSentence)
        implements Plot.Point {
    static final List<Plot.Panel<Measure>> PANELS = List.of(
            new Plot.Panel<>("Accuracy, %", Measure::accuracy),
            new Plot.Panel<>("Median question, ms", Measure::median),
            new Plot.Panel<>("99th percentile, ms", Measure::p99),
            new Plot.Panel<>("Ingest, thousand sentences a second", measure -> measure.rate() / 1000),
            new Plot.Panel<>("Resident memory, MB", Measure::megabytes),
            new Plot.Panel<>("Disk, MB", measure -> measure.bytesPerSentence() * measure.sentences() / 1e6));

    static final String HEADER = "| Story | Sentences | Accuracy | Median ms | p99 ms | Median ÷ short | p99 ÷ short"
            + " | Sentences/s | Resident MB | Disk B/sentence |\n" + "|---".repeat(10) + "|";

    String row() {
        return String.format(
                Locale.ROOT,
                "| %s | %,d | %.2f | %.3f | %.3f | %.2f | %.2f | %,.0f | %,.0f | %,.0f |",
                story,
                sentences,
                accuracy,
                median,
                p99,
                medianRatio,
                p99Ratio,
                rate,
                megabytes,
                bytesPerSentence);
    }

    boolean meetsTheTargets() {
        return accuracy >= 99 && medianRatio <= 2 && p99Ratio <= 3;
    }
}

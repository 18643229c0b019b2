package dev.engram.benchmarks.lifelong;

import java.util.List;
import java.util.Locale;

/**
 * One set, hidden among so many other sentences.
 *
 * @param search the median, in milliseconds; and likewise the next two
 * @param filtered a search of only the hidden documents
 */
record ProseMeasure(
        String story,
        long sentences,
        double recall,
        double f1,
        double search,
        double filtered,
        double question,
        double megabytes,
        double diskMegabytes)
        implements Plot.Point {
    static final String HEADER =
            "| Set | Other sentences | Recall@10 | F1 | Search, ms | Filtered, ms | Question, ms | Resident MB | Disk MB |\n"
                    + "|---".repeat(9) + "|";

    static final List<Plot.Panel<ProseMeasure>> PANELS = List.of(
            new Plot.Panel<>("Recall@10, %", ProseMeasure::recall),
            new Plot.Panel<>("F1, %", ProseMeasure::f1),
            new Plot.Panel<>("Median search, ms", ProseMeasure::search),
            new Plot.Panel<>("Median question, ms", ProseMeasure::question),
            new Plot.Panel<>("Resident memory, MB", ProseMeasure::megabytes),
            new Plot.Panel<>("Disk, MB", ProseMeasure::diskMegabytes));

    String row() {
        return String.format(
                Locale.ROOT,
                "| %s | %,d | %.1f | %.1f | %.1f | %.1f | %.0f | %,.0f | %,.0f |",
                story,
                sentences,
                recall,
                f1,
                search,
                filtered,
                question,
                megabytes,
                diskMegabytes);
    }
}

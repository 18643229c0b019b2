package dev.engram.benchmarks.lifelong;

import dev.engram.benchmarks.Timings;
import dev.engram.index.Filter;
import dev.engram.training.internal.english.search.RankingScores;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The two take turns, question by question, after each has searched for all once. */
@Command(
        name = "search-scale",
        description = "Times search among a million passages, beside Lucene's own BM25 and HNSW over the same.",
        footer =
                "Building Lucene's graphs takes JAVA_OPTS=-Xmx3g. The exit status is 1 if search takes more than twice as long, or finds less.")
public final class SearchScaleCommand implements Callable<Integer> {
    @Mixin
    HiddenSets sets = new HiddenSets();

    @Option(names = "--size", description = "How many other passages there are.")
    long size = 1_000_000;

    @Override
    public Integer call() throws IOException {
        boolean keepsUp = true;
        System.out.println("| Set | Median, ms | Lucene's | Ratio | p99, ms | Lucene's | Recall@10 | Lucene's |\n"
                + "|---".repeat(8) + "|");
        try (CrowdedStore store = sets.open(size);
                LuceneHybrid lucene = new LuceneHybrid(store, sets.stores.resolve(size + "-lucene"))) {
            for (String name : sets.names) {
                keepsUp &= compare(name, store, lucene);
            }
        }
        return keepsUp ? 0 : 1;
    }

    private boolean compare(String name, CrowdedStore store, LuceneHybrid lucene) throws IOException {
        Timings own = new Timings();
        Timings theirs = new Timings();
        RankingScores found = new RankingScores();
        RankingScores foundByThem = new RankingScores();
        for (HiddenSets.Task task : sets.tasks(name, 1)) {
            store.hide(task.documents());
            lucene.hide();
            for (SearchSet.Query query : task.searches()) {
                store.search(query.text(), Filter.NONE);
                lucene.search(query.text());
            }
            for (SearchSet.Query query : task.searches()) {
                CrowdedStore.score(query, words -> store.search(words, Filter.NONE), own, found);
                CrowdedStore.score(query, lucene::search, theirs, foundByThem);
            }
        }
        double ratio = own.median() / theirs.median();
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %.2f | %.1f | %.1f | %.1f | %.1f |%n",
                name,
                own.median(),
                theirs.median(),
                ratio,
                own.percentile(99),
                theirs.percentile(99),
                found.recall(10),
                foundByThem.recall(10));
        return ratio <= 2 && found.recall(10) >= foundByThem.recall(10);
    }
}

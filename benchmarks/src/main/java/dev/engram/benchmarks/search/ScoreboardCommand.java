package dev.engram.benchmarks.search;

import dev.engram.index.Passage;
import dev.engram.ingest.Engram;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.SearchOptions;
import dev.engram.training.internal.english.search.RankingScores;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "scoreboard",
        description = "Scores search through the real store, beside BM25 and two kinds of plain hybrid search.")
public final class ScoreboardCommand implements Callable<Integer> {
    private static final List<String> DEV =
            List.of("locomo/dev", "retrieval/dev", "multihop/dev", "edits/dev", "handbooks/dev");
    private static final List<String> TEST = List.of(
            "locomo/test",
            "retrieval/test",
            "multihop/test/hotpotqa",
            "multihop/test/musique",
            "edits/test",
            "near-misses/test",
            "handbooks/test");

    /** So many passages are asked for, since several can be of one document. */
    private static final int PASSAGES = 30;

    @Mixin
    SearchData data = new SearchData();

    @Option(names = "--test", description = "Scores the test sets in place of the development sets.")
    boolean test;

    @Option(names = "--rerank", description = "Also scores reranked search, which is slow.")
    boolean rerank;

    @Option(names = "--context", description = "Also scores the passages of a context, in their order, which is slow.")
    boolean context;

    @Option(names = "--alone", description = "Leaves out the plain searches.")
    boolean alone;

    @Parameters(paramLabel = "SET", description = "Only these, such as locomo/dev.")
    List<String> names = List.of();

    @Override
    public Integer call() throws IOException {
        List<SearchSet> sets = new ArrayList<>();
        for (String name : !names.isEmpty() ? names : test ? TEST : DEV) {
            sets.add(data.set(name));
        }
        try (Engram engram = data.open(sets)) {
            System.out.println(
                    "| Set | Questions | Search | Recall@1 | Recall@5 | Recall@10 | nDCG@10 |\n|---|---|---|---|---|---|---|");
            for (SearchSet set : sets) {
                Map<String, RankingScores> ways = new LinkedHashMap<>();
                for (SearchSet.Task task : set.tasks()) {
                    score(engram, task, way -> ways.computeIfAbsent(way, unseen -> new RankingScores()));
                }
                ways.forEach((way, scores) -> System.out.printf(
                        Locale.ROOT,
                        "| %s | %d | %s | %.1f | %.1f | %.1f | %.1f |%n",
                        set.name(),
                        scores.questions(),
                        way,
                        scores.recall(1),
                        scores.recall(5),
                        scores.recall(10),
                        scores.ndcg(10)));
            }
        }
        return 0;
    }

    private void score(Engram engram, SearchSet.Task task, Function<String, RankingScores> ways) throws IOException {
        PlainSearch plain = alone ? null : new PlainSearch(task);
        SearchOptions options = SearchOptions.DEFAULT.withLimit(PASSAGES);
        for (SearchSet.Query query : task.queries()) {
            if (plain != null) {
                PlainSearch.Rankings rankings = plain.search(query.text());
                ways.apply("BM25").add(rankings.bm25(), query.evidence());
                ways.apply("Hybrid, by ranks").add(rankings.byRanks(), query.evidence());
                ways.apply("Hybrid, by scores").add(rankings.byScores(), query.evidence());
            }
            ways.apply("Engram").add(units(task, engram.search(task.space(), query.text(), options)), query.evidence());
            if (context) {
                ways.apply("Engram's context")
                        .add(
                                units(
                                        task,
                                        engram.context(task.space(), query.text(), ContextOptions.DEFAULT)
                                                .passages()),
                                query.evidence());
            }
            if (rerank) {
                ways.apply("Engram, reranked")
                        .add(
                                units(task, engram.search(task.space(), query.text(), options.withRerank(true))),
                                query.evidence());
            }
        }
    }

    static List<String> units(SearchSet.Task task, List<Passage> passages) {
        return passages.stream()
                .map(passage -> task.unit(passage.document(), passage.headings()))
                .toList();
    }
}

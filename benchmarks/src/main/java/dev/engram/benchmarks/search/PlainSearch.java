package dev.engram.benchmarks.search;

import dev.engram.index.Document;
import dev.engram.ingest.Source;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.files.SourceReader;
import dev.engram.ingest.internal.text.Span;
import dev.engram.machine.internal.networks.Embedder;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.QueryBuilder;
import org.apache.lucene.util.VectorUtil;

/**
 * What people build in an afternoon: Lucene's BM25 with its English analyzer, and one MiniLM vector, over each document or
 * section with its title, headings and speaker.
 */
final class PlainSearch {
    private static final String TEXT = "text";
    private static final int DEPTH = 100;

    /** The usual constant of reciprocal rank fusion. */
    private static final int RANK_OFFSET = 60;

    /** Units' numbers with their scores, the best first. */
    private record Scored(int unit, double score) {}

    /** The units that each way ranks first, for one question. */
    record Rankings(List<String> bm25, List<String> byRanks, List<String> byScores) {}

    private final Analyzer analyzer = new EnglishAnalyzer();
    private final List<String> units;
    private final List<float[]> vectors;
    private final IndexSearcher searcher;

    PlainSearch(SearchSet.Task task) throws IOException {
        Map<String, StringBuilder> texts = new LinkedHashMap<>();
        new SourceReader(part -> gather(task, part, texts), System.err::println, null)
                .read(Source.of(task.documents()));
        units = List.copyOf(texts.keySet());
        vectors = List.copyOf(texts.values()).parallelStream()
                .map(text -> embed(text.toString()))
                .toList();
        Directory directory = new ByteBuffersDirectory();
        // One segment in the order of writing, so that Lucene's numbers are the units'.
        try (IndexWriter writer =
                new IndexWriter(directory, new IndexWriterConfig(analyzer).setMergePolicy(NoMergePolicy.INSTANCE))) {
            for (StringBuilder text : texts.values()) {
                writer.addDocument(List.of(new TextField(TEXT, text.toString(), Field.Store.NO)));
            }
        }
        searcher = new IndexSearcher(DirectoryReader.open(directory));
    }

    Rankings search(String question) throws IOException {
        Query query = new QueryBuilder(analyzer).createBooleanQuery(TEXT, question);
        List<Scored> byWords = Stream.of(
                        searcher.search(query == null ? new MatchNoDocsQuery() : query, DEPTH).scoreDocs)
                .map(hit -> new Scored(hit.doc, hit.score))
                .toList();
        float[] wanted = embed(question);
        List<Scored> byVector = best(IntStream.range(0, units.size())
                .mapToObj(unit -> new Scored(unit, VectorUtil.dotProduct(wanted, vectors.get(unit)))));
        Map<Integer, Double> ranks = new TreeMap<>();
        Map<Integer, Double> scores = new TreeMap<>();
        for (List<Scored> list : List.of(byWords, byVector)) {
            for (int place = 0; place < list.size(); place++) {
                double least = list.get(list.size() - 1).score();
                ranks.merge(list.get(place).unit(), 1.0 / (RANK_OFFSET + place + 1), Double::sum);
                scores.merge(
                        list.get(place).unit(),
                        (list.get(place).score() - least) / (list.get(0).score() - least + 1e-9),
                        Double::sum);
            }
        }
        return new Rankings(names(byWords), names(best(ranks)), names(best(scores)));
    }

    private static void gather(SearchSet.Task task, Part part, Map<String, StringBuilder> texts) {
        Document document = part.document();
        for (Span span : part.sentences()) {
            String unit = task.unit(document.id(), span.headings());
            if (!span.headings().isEmpty() || unit.equals(document.id())) {
                texts.computeIfAbsent(
                                unit,
                                name -> new StringBuilder(
                                        Embedder.describe(document.title(), span.headings(), document.speaker(), " ")))
                        .append(document.text(), span.start(), span.end())
                        .append(' ');
            }
        }
    }

    private static float[] embed(String text) {
        return VectorUtil.l2normalize(Embedder.states(text));
    }

    private static List<Scored> best(Map<Integer, Double> scores) {
        return best(scores.entrySet().stream().map(unit -> new Scored(unit.getKey(), unit.getValue())));
    }

    private static List<Scored> best(Stream<Scored> scored) {
        return scored.sorted(Comparator.comparingDouble(Scored::score).reversed())
                .limit(DEPTH)
                .toList();
    }

    private List<String> names(List<Scored> ranking) {
        return ranking.stream().map(scored -> units.get(scored.unit())).toList();
    }
}

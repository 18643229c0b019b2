package dev.engram.benchmarks.lifelong;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Filter;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.index.Times;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.StoredPassage;
import dev.engram.index.internal.passages.Vector;
import dev.engram.machine.internal.networks.Embedder;
import dev.engram.machine.internal.search.PassageNetwork;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnByteVectorField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnByteVectorQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.QueryBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Lucene's own BM25 and HNSW, at their defaults, over the very passages and vectors of a {@link CrowdedStore}. It takes the best hundred of each, adds their
 * scaled scores, and reads the best ten. Its index is kept beside the store.
 */
final class LuceneHybrid implements Closeable {
    private static final String ID = "id";
    private static final String TEXT = "text";
    private static final String VECTOR = "vector";
    private static final int DEPTH = 100;

    /** The crowd is read in so many stretches of time, each with fewer passages than the next number. */
    private static final int STRETCHES = 1000;

    private static final int MOST = 100_000;

    private final Analyzer analyzer = new EnglishAnalyzer();
    private final CrowdedStore store;
    private final DirectoryReader crowd;
    private IndexSearcher searcher;

    LuceneHybrid(CrowdedStore store, Path folder) throws IOException {
        this.store = store;
        Directory directory = FSDirectory.open(folder);
        if (!DirectoryReader.indexExists(directory)) {
            Duration stretch = Crowd.SPAN.dividedBy(STRETCHES);
            try (IndexWriter writer = writer(directory)) {
                IntStream.range(0, STRETCHES)
                        .parallel()
                        .mapToObj(number -> Crowd.START.plus(stretch.multipliedBy(number)))
                        .forEach(start -> copy(
                                Filter.NONE,
                                Order.endOf(Times.micros(start) - 1),
                                Order.endOf(Times.micros(start.plus(stretch)) - 1),
                                writer));
            }
        }
        this.crowd = DirectoryReader.open(directory);
        this.searcher = new IndexSearcher(crowd);
    }

    /** Takes over what is hidden in the store now, as a segment of its own. */
    void hide() throws IOException {
        Directory directory = new ByteBuffersDirectory();
        try (IndexWriter writer = writer(directory)) {
            copy(CrowdedStore.ONLY_HIDDEN, Order.START, Order.END, writer);
        }
        searcher = new IndexSearcher(new MultiReader(crowd, DirectoryReader.open(directory)));
    }

    /** The ids of the documents of the best ten passages. */
    List<String> search(String words) {
        Map<Integer, Double> scores = new HashMap<>();
        try {
            add(new QueryBuilder(analyzer).createBooleanQuery(TEXT, words), scores);
            add(
                    PassageNetwork.embedSearch(words)
                            .map(vector -> new KnnByteVectorQuery(VECTOR, vector.bytes(), DEPTH))
                            .orElse(null),
                    scores);
            StoredFields stored = searcher.storedFields();
            List<String> ids = new ArrayList<>();
            for (Map.Entry<Integer, Double> best : scores.entrySet().stream()
                    .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
                    .limit(10)
                    .toList()) {
                ids.add(stored.document(best.getKey()).get(ID));
            }
            return ids;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        crowd.close();
    }

    private void add(@Nullable Query query, Map<Integer, Double> scores) throws IOException {
        ScoreDoc[] hits = query == null ? new ScoreDoc[0] : searcher.search(query, DEPTH).scoreDocs;
        for (ScoreDoc hit : hits) {
            double least = hits[hits.length - 1].score;
            scores.merge(hit.doc, (hit.score - least) / (hits[0].score - least + 1e-9), Double::sum);
        }
    }

    /** Each thread writes one segment, since every segment has a graph of its own to search. */
    private IndexWriter writer(Directory directory) throws IOException {
        return new IndexWriter(
                directory,
                new IndexWriterConfig(analyzer).setRAMBufferSizeMB(2000).setUseCompoundFile(false));
    }

    private void copy(Filter filter, Order from, Order upTo, IndexWriter writer) {
        Vector any = Vector.of(new byte[Vector.WIDTH]);
        List<List<Field>> passages = store.engram.inspect(Space.DEFAULT, space -> {
            PassageIndex index = space.narrowed(filter).passages();
            return index.find(List.of(), any, from, upTo, MOST).all().stream()
                    .map(Candidates.Candidate::spot)
                    .filter(spot -> spot.vector() != null)
                    .map(spot -> fields(index.read(spot), requireNonNull(spot.vector())))
                    .toList();
        });
        try {
            writer.addDocuments(passages);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Field> fields(StoredPassage passage, Vector vector) {
        PassageSource source = passage.source();
        return List.of(
                new StoredField(ID, source.document()),
                new TextField(
                        TEXT,
                        Embedder.describe(source.title(), source.headings(), source.speaker(), passage.wording()),
                        Field.Store.YES),
                new KnnByteVectorField(VECTOR, vector.bytes(), VectorSimilarityFunction.DOT_PRODUCT));
    }
}

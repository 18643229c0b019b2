package dev.engram.benchmarks.peers;

import dev.engram.ingest.io.TemporaryFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.QueryBuilder;

/** Plain Lucene: one document for each sentence, with its text stored. It is given the sentences already split. */
public final class LuceneAlone implements Closeable {
    private static final String TEXT = "text";

    private final Analyzer analyzer = new EnglishAnalyzer();
    private final TemporaryFolder folder = new TemporaryFolder();
    private final Directory directory;
    private final DirectoryReader reader;
    private final IndexSearcher searcher;

    /** Indexes on every processor, and commits once. */
    public LuceneAlone(List<String> sentences) throws IOException {
        directory = FSDirectory.open(folder.path());
        IndexWriterConfig config =
                new IndexWriterConfig(analyzer).setRAMBufferSizeMB(128).setUseCompoundFile(false);
        try (IndexWriter writer = new IndexWriter(directory, config)) {
            int threads = Runtime.getRuntime().availableProcessors();
            IntStream.range(0, threads)
                    .parallel()
                    .forEach(share -> index(
                            sentences.subList(
                                    sentences.size() * share / threads, sentences.size() * (share + 1) / threads),
                            writer));
        }
        reader = DirectoryReader.open(directory);
        searcher = new IndexSearcher(reader);
    }

    /** The texts of BM25's top 10. */
    public List<String> search(String question) {
        try {
            Query query = new QueryBuilder(analyzer).createBooleanQuery(TEXT, question);
            StoredFields stored = searcher.storedFields();
            List<String> found = new ArrayList<>();
            for (ScoreDoc hit : searcher.search(query == null ? new MatchNoDocsQuery() : query, 10).scoreDocs) {
                found.add(stored.document(hit.doc).get(TEXT));
            }
            return found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(reader, directory, analyzer);
        folder.close();
    }

    private static void index(List<String> sentences, IndexWriter writer) {
        Field field = new TextField(TEXT, "", Field.Store.YES);
        List<Field> document = List.of(field);
        try {
            for (String sentence : sentences) {
                field.setStringValue(sentence);
                writer.addDocument(document);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

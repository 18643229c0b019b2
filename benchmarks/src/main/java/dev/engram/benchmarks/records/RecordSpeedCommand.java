package dev.engram.benchmarks.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.ingest.Engram;
import dev.engram.ingest.RecordMapping;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.AskOptions;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "record-speed",
        description = "Ingests records of ten short fields and counts them by two filters, beside Lucene alone.")
public final class RecordSpeedCommand implements Callable<Integer> {
    /** How many values each field has. */
    private static final int[] CHOICES = {5, 4, 12, 40, 200, 1000, 5000, 2, 30, 100_000};

    private static final int RUNS = 200;

    @Option(names = "--entities", description = "Default: ${DEFAULT-VALUE}")
    int entities = 1_000_000;

    @Override
    public Integer call() throws IOException {
        try (TemporaryFolder folder = new TemporaryFolder();
                Directory directory = FSDirectory.open(folder.path().resolve("lucene"));
                Engram engram = Engram.openOrCreate(folder.path().resolve("store"), null)) {
            Path file = generate(folder.path().resolve("things.jsonl"));
            engram.createSpace("s");
            long start = System.nanoTime();
            index(file, directory);
            double lucene = System.nanoTime() - start;
            start = System.nanoTime();
            engram.ingest(
                    "s", List.of(Source.records(file, RecordMapping.NONE.withEntityFrom("/id"))), false, problem -> {
                        throw new IllegalStateException(problem);
                    });
            double ours = System.nanoTime() - start;
            System.out.printf(
                    Locale.ROOT,
                    "Records a second: Engram %,.0f, Lucene %,.0f; ratio %.2f%n",
                    1e9 * entities / ours,
                    1e9 * entities / lucene,
                    lucene / ours);
            count(engram, directory);
        }
        return 0;
    }

    private Path generate(Path file) throws IOException {
        Random random = new Random(1);
        try (BufferedWriter lines = Files.newBufferedWriter(file)) {
            for (int i = 0; i < entities; i++) {
                ObjectNode json = JsonNodeFactory.instance.objectNode().put("id", "k" + i);
                for (int field = 0; field < CHOICES.length; field++) {
                    json.put("f" + field, "v" + random.nextInt(CHOICES[field]));
                }
                lines.write(json + "\n");
            }
        }
        return file;
    }

    /** One document a record, with each field indexed and stored, and the key replacing any before it. */
    private static void index(Path file, Directory directory) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig().setRAMBufferSizeMB(64));
                BufferedReader lines = Files.newBufferedReader(file)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode json = mapper.readTree(line);
                writer.updateDocument(
                        new Term("id", json.path("id").asText()),
                        json.propertyStream()
                                .map(field -> new StringField(
                                        field.getKey(), field.getValue().asText(), Field.Store.YES))
                                .toList());
            }
        }
    }

    private static void count(Engram engram, Directory directory) throws IOException {
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
            IndexSearcher searcher = new IndexSearcher(reader);
            searcher.setQueryCache(null);
            long[] lucene = new long[RUNS];
            long[] ours = new long[RUNS];
            for (int run = 0; run < RUNS; run++) {
                String one = "v" + run % CHOICES[0];
                String other = "v" + run % CHOICES[1];
                long start = System.nanoTime();
                int expected = searcher.count(new BooleanQuery.Builder()
                        .add(new TermQuery(new Term("f0", one)), BooleanClause.Occur.FILTER)
                        .add(new TermQuery(new Term("f1", other)), BooleanClause.Occur.FILTER)
                        .build());
                lucene[run] = System.nanoTime() - start;
                start = System.nanoTime();
                String counted = engram.run(
                                "s",
                                "(table \"things\") (filter v0 f0 \"" + one + "\") (filter v1 f1 \"" + other
                                        + "\") (count v2)",
                                AskOptions.DEFAULT)
                        .answers()
                        .get(0)
                        .text();
                ours[run] = System.nanoTime() - start;
                if (!counted.equals(Integer.toString(expected))) {
                    throw new IllegalStateException("Engram counted " + counted + ", and Lucene " + expected);
                }
            }
            long first = ours[0];
            Arrays.sort(lucene);
            Arrays.sort(ours);
            System.out.printf(
                    Locale.ROOT,
                    "Median count in ms: Engram %.2f, Lucene %.2f; ratio %.2f. Engram's first, which reads the collection: %,.0f%n",
                    ours[RUNS / 2] / 1e6,
                    lucene[RUNS / 2] / 1e6,
                    (double) ours[RUNS / 2] / lucene[RUNS / 2],
                    first / 1e6);
        }
    }
}

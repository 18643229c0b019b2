package dev.engram.benchmarks.peers;

import dev.engram.benchmarks.lifelong.Form;
import dev.engram.benchmarks.lifelong.LifelongStory;
import dev.engram.benchmarks.lifelong.StoredStory;
import dev.engram.benchmarks.lifelong.Task;
import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.internal.text.SentenceSplitter;
import dev.engram.ingest.internal.text.Span;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Ingest and whole questions, on the wide stories of people's places and of things. */
record AgainstLucene(Model model, int sentences, Consumer<Comparison> report) {
    private static final int QUESTIONS = 40_000;

    void run() throws IOException {
        new AgainstLucene(model, Math.min(sentences, 300_000), warmUp -> {}).compare(Task.THINGS, "", 0);
        compare(Task.PLACES, "task 1", QUESTIONS);
        compare(Task.THINGS, "task 2", QUESTIONS);
    }

    private void compare(Task task, String name, int questions) throws IOException {
        LifelongStory story = new LifelongStory(task, Form.WIDE, 100, 1);
        List<Document> documents = new ArrayList<>();
        story.until(sentences).forEach(documents::add);
        List<String> split = documents.stream()
                .flatMap(document -> SentenceSplitter.split(document.text()).stream())
                .map(Span::wording)
                .toList();
        long start = System.nanoTime();
        try (LuceneAlone lucene = new LuceneAlone(split)) {
            double seconds = (System.nanoTime() - start) / 1e9;
            try (TemporaryFolder folder = new TemporaryFolder();
                    Engram engram = Engram.openOrCreate(folder.path(), model)) {
                double own = StoredStory.ingest(engram, documents);
                report.accept(
                        new Comparison("Ingest ÷ Lucene's, " + name, sentences / own, sentences / seconds, "a second"));
                if (questions > 0) {
                    report.accept(ask(name, story.questions(Math.min(questions, sentences), 1), engram, lucene));
                }
            }
        }
    }

    private static Comparison ask(String name, List<LifelongStory.Asked> questions, Engram engram, LuceneAlone lucene) {
        return Comparison.ofMedians(
                "A whole question ÷ BM25's top 10, " + name,
                questions.stream()
                        .<BooleanSupplier>map(asked ->
                                () -> asked.isAnsweredBy(engram.ask(Space.DEFAULT, asked.text(), asked.options())))
                        .toList(),
                questions.stream()
                        .<BooleanSupplier>map(
                                asked -> () -> !lucene.search(asked.text()).isEmpty())
                        .toList());
    }
}

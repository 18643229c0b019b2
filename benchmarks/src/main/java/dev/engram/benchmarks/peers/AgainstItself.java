package dev.engram.benchmarks.peers;

import dev.engram.benchmarks.lifelong.Form;
import dev.engram.benchmarks.lifelong.LifelongStory;
import dev.engram.benchmarks.lifelong.StoredStory;
import dev.engram.benchmarks.lifelong.Task;
import dev.engram.index.Document;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What Kafka costs, and what it costs to share a store with many other spaces. */
record AgainstItself(Model model, Consumer<Comparison> report) {
    private static final int SPACE_SENTENCES = 100;
    private static final int QUESTIONS = 40_000;

    void kafka(int sentences) throws IOException {
        try (StoredStory direct = new StoredStory(new LifelongStory(Task.THINGS, Form.WIDE, 100, 1), model, false);
                StoredStory streamed =
                        new StoredStory(new LifelongStory(Task.THINGS, Form.WIDE, 100, 1), model, true)) {
            direct.ingest(sentences);
            streamed.ingest(sentences);
            report.accept(new Comparison(
                    "Ingest through Kafka ÷ direct",
                    sentences / streamed.ingest(2L * sentences),
                    sentences / direct.ingest(2L * sentences),
                    "a second"));
        }
    }

    /** Every space tells of the same four people, so that their terms lie as thick as they can. */
    void spaces(int count) {
        try (TemporaryFolder folder = new TemporaryFolder();
                Engram many = Engram.openOrCreate(folder.path().resolve("many"), model);
                Engram one = Engram.openOrCreate(folder.path().resolve("one"), model)) {
            report.accept(Comparison.ofMedians(
                    String.format(Locale.ROOT, "A question among %,d spaces ÷ in one", count),
                    fill(many, count),
                    fill(one, 1)));
        }
    }

    private static List<BooleanSupplier> fill(Engram engram, int spaces) {
        List<BooleanSupplier> questions = new ArrayList<>();
        Map<String, List<Document>> batch = new HashMap<>();
        for (int i = 0; i < spaces; i++) {
            String space = "tenant-" + i;
            LifelongStory story = new LifelongStory(Task.THINGS, Form.CROWDED, 10, i);
            story.until(SPACE_SENTENCES).forEach(batch.computeIfAbsent(space, name -> new ArrayList<>())::add);
            for (LifelongStory.Asked asked : story.questions(Math.max(1, QUESTIONS / spaces), i)) {
                questions.add(() -> asked.isAnsweredBy(engram.ask(space, asked.text(), asked.options())));
            }
            if (batch.size() == 100 || i == spaces - 1) {
                engram.write(batch);
                batch.clear();
            }
        }
        Collections.shuffle(questions, new Random(1));
        return questions;
    }
}

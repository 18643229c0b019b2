package dev.engram.benchmarks.parts;

import dev.engram.benchmarks.lifelong.Form;
import dev.engram.benchmarks.lifelong.LifelongStory;
import dev.engram.benchmarks.lifelong.Task;
import dev.engram.index.Document;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.PartEncoder;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The stages of ingest, each for one sentence of a wide story, and those of one question about it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 4)
@Measurement(iterations = 8, time = 1)
@Fork(1)
public class Parts {
    private static final int SENTENCES = 8000;
    private static final Link WENT = new Link(Symbol.of("went"), Direction.FORWARD);

    private final Model model = Model.load("stories");
    private final TemporaryFolder folder = new TemporaryFolder();
    private final Store store = Store.openOrCreate(folder.path());
    private final Space space = new Space(Space.DEFAULT, model.hash());
    private final List<Document> documents = new ArrayList<>();
    private final List<Part> parts;
    private final List<EncodedDocument> encoded;
    private final List<LifelongStory.Asked> questions;
    private long turn;

    public Parts() {
        LifelongStory story = new LifelongStory(Task.PLACES, Form.WIDE, 100, 1);
        story.until(SENTENCES).forEach(documents::add);
        questions = story.questions(SENTENCES, 1);
        parts = documents.stream()
                .flatMap(document -> Part.of(document).stream())
                .toList();
        encoded = new PartEncoder(model).encode(parts);
        store.createSpace(space, model.bytes());
        store.apply(encoded.stream()
                .map(contents -> new Change.Put(space, contents))
                .toList());
    }

    @Benchmark
    @OperationsPerInvocation(SENTENCES)
    public Object splitIntoSentences() {
        return documents.stream().map(Part::of).toList();
    }

    @Benchmark
    @OperationsPerInvocation(SENTENCES)
    public Object encode() {
        return new PartEncoder(model).encode(parts);
    }

    @Benchmark
    @OperationsPerInvocation(SENTENCES)
    public Object storeAndIndex() {
        turn++;
        return store.apply(encoded.stream()
                .map(contents -> new EncodedDocument(
                        contents.document().withId(turn + contents.document().id()),
                        contents.sentences(),
                        contents.encoder()))
                .map(contents -> new Change.Put(space, contents))
                .toList());
    }

    @Benchmark
    public @Nullable StoredFact oneHop() {
        String question = next().text();
        Symbol person = Symbol.of(question.substring("Where is ".length(), question.length() - 1));
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.space(Space.DEFAULT).latest(person, WENT, Order.END, null);
        }
    }

    @Benchmark
    public Reply wholeQuestion() {
        LifelongStory.Asked asked = next();
        try (Snapshot snapshot = store.snapshot()) {
            return model.ask(snapshot.space(Space.DEFAULT), asked.text(), asked.options());
        }
    }

    @TearDown
    public void close() {
        store.close();
        folder.close();
        model.close();
    }

    private LifelongStory.Asked next() {
        return questions.get((int) (turn++ % questions.size()));
    }
}

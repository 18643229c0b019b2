package dev.engram.benchmarks.lifelong;

import dev.engram.benchmarks.Timings;
import dev.engram.benchmarks.stream.Pipeline;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.Space;
import dev.engram.index.SpaceSnapshot;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A life-long story in a temporary store of its own. */
public final class StoredStory implements AutoCloseable {
    private final TemporaryFolder folder = new TemporaryFolder();
    private final LifelongStory story;
    private final @Nullable Pipeline pipeline;
    private final Engram engram;

    public StoredStory(LifelongStory story, Model model, boolean throughKafka) throws IOException {
        this.story = story;
        pipeline = throughKafka ? new Pipeline(folder.path(), model) : null;
        engram = pipeline == null ? Engram.openOrCreate(folder.path(), model) : pipeline.node();
    }

    /** Returns the seconds until all of it was durable and could be read. */
    public static double ingest(Engram engram, Iterable<Document> documents) {
        return Timings.seconds(() -> {
            engram.ingest(Space.DEFAULT, List.of(new Source.Given(documents.iterator())), false, problem -> {
                throw new EngramException(problem);
            });
            engram.read(Space.DEFAULT, SpaceSnapshot::stats);
        });
    }

    /** Streams the story in up to a length, and returns the seconds that it took. */
    public double ingest(long sentences) {
        Pipeline stream = pipeline;
        double seconds = stream == null
                ? ingest(engram, story.until(sentences))
                : Timings.seconds(() -> stream.ingest(story.until(sentences)));
        long stored = engram.read(Space.DEFAULT, SpaceSnapshot::stats).sentences();
        if (stored != sentences) {
            throw new EngramException("The story has " + sentences + " sentences, but the store has " + stored + ".");
        }
        return seconds;
    }

    /** Each takes the whole path, from a question's text to the answer with its evidence, and says if that is right. */
    List<BooleanSupplier> questions(int count, long seed) {
        return story.questions(count, seed).stream()
                .<BooleanSupplier>map(
                        asked -> () -> asked.isAnsweredBy(engram.ask(Space.DEFAULT, asked.text(), asked.options())))
                .toList();
    }

    StoreFiles files() {
        return new StoreFiles(folder.path());
    }

    @Override
    public void close() {
        if (pipeline != null) {
            pipeline.close();
        }
        engram.close();
        folder.close();
    }
}

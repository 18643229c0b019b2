package dev.engram.ingest;

import dev.engram.index.internal.Internal;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.Preview;
import dev.engram.ingest.internal.files.PartSink;
import dev.engram.ingest.internal.files.SourceReader;
import dev.engram.ingest.internal.kafka.TopicPreview;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Shows what records would become, and writes nothing. */
@Internal
public final class RecordPreview {
    private RecordPreview() {}

    /** The first so many of some files and pipes. */
    public static void show(List<Source> sources, int count, Consumer<String> lines, IngestListener listener) {
        AtomicInteger left = new AtomicInteger(count);
        Consumer<String> counted = text -> {
            lines.accept(text);
            if (left.decrementAndGet() == 0) {
                throw new CancellationException();
            }
        };
        SourceReader reader = new SourceReader(
                new PartSink() {
                    @Override
                    public void accept(Part part) {
                        if (part.number() == 0) {
                            counted.accept(Preview.of(part));
                        }
                    }

                    @Override
                    public void delete(String id) {
                        counted.accept(Preview.ofDelete(id));
                    }
                },
                listener,
                null);
        try {
            sources.forEach(reader::read);
        } catch (CancellationException enough) {
            lines.accept("There may be more.");
        }
    }

    /** The first so many of each of a user's topics. It makes no topic, and joins no group. */
    public static void show(KafkaSettings kafka, int count, Consumer<String> lines) {
        TopicPreview.show(kafka, count, lines);
    }
}

package dev.engram.ingest;

import dev.engram.index.internal.Internal;
import dev.engram.ingest.internal.Models;
import dev.engram.ingest.internal.kafka.Cluster;
import dev.engram.ingest.internal.kafka.Crew;
import dev.engram.machine.Model;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An encoder alone: it turns documents into the facts topic, on threads of its own, and needs no store. */
@Internal
public final class KafkaEncoder implements AutoCloseable {
    private final Models models;
    private final Crew crew;

    private KafkaEncoder(Models models, Crew crew) {
        this.models = models;
        this.crew = crew;
    }

    /**
     * Creates the topics that are missing, and joins the encoders' group.
     *
     * @param model what new spaces are bound to, or null for the default; the caller closes it after this encoder
     * @param notices hears of dead letters, and of pauses and their ends
     * @throws UnavailableException if no broker answers
     */
    public static KafkaEncoder start(KafkaSettings kafka, @Nullable Model model, Consumer<String> notices) {
        Models models = new Models(model, null, kafka.models());
        return new KafkaEncoder(models, Crew.ofEncoder(Cluster.connect(kafka, notices), models));
    }

    /** Its lags, pauses and counts at this moment. */
    public StreamStatus status() {
        return crew.status();
    }

    /** Completes with the reason if the encoder stops by itself. */
    public CompletionStage<RuntimeException> failure() {
        return crew.failure();
    }

    /** Commits the batch in hand, or leaves a long one to the next encoder, and leaves the group. */
    @Override
    public void close() {
        crew.close();
        models.close();
    }
}

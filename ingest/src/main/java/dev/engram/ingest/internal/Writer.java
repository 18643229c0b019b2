package dev.engram.ingest.internal;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Space;
import dev.engram.ingest.Deletion;
import dev.engram.ingest.ReplayReport;
import dev.engram.ingest.StreamStatus;
import dev.engram.machine.Model;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** The way by which changes reach a store: directly, or through Kafka. The methods are those of {@code Engram}. */
public interface Writer extends AutoCloseable {
    boolean createSpace(String name);

    boolean dropSpace(String name);

    String write(Map<String, List<Document>> documentsBySpace);

    String delete(String space, List<String> ids);

    Deletion deleteWhere(String space, Filter filter, long before);

    Space reencode(String space, Model model);

    /** Removes deleted text from wherever it is kept besides the store. */
    void purge();

    ReplayReport replay();

    String position();

    String covering(List<String> positions);

    List<String> lacking(String model);

    /** Whether the store reached the position in time. */
    boolean await(String position, Duration timeout);

    boolean serves(String space);

    boolean isReady();

    Optional<StreamStatus> status();

    CompletionStage<RuntimeException> failure();

    /** Makes waits and long jobs end soon, so that it can be closed. */
    void stop();

    @Override
    void close();
}

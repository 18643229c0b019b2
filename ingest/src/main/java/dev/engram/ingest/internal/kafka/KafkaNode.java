package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Space;
import dev.engram.index.SpacePatterns;
import dev.engram.index.internal.store.Lifecycle;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.Deletion;
import dev.engram.ingest.ReplayReport;
import dev.engram.ingest.StreamStatus;
import dev.engram.ingest.UnavailableException;
import dev.engram.ingest.internal.Models;
import dev.engram.ingest.internal.Writer;
import dev.engram.machine.Model;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** A query node: its writes go to Kafka, and come back to its store by way of the facts topic. */
public final class KafkaNode implements Writer {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final NodeProgress progress = new NodeProgress();
    private final Cluster cluster;
    private final Store store;
    private final Models models;
    private final boolean encodes;
    private final SpacePatterns served;
    private final DocumentSender sender;
    private final Catalog catalog;
    private final Crew crew;

    /** Takes over the cluster, unless it throws. */
    public KafkaNode(Cluster cluster, Store store, Models models, boolean encodes) {
        this.cluster = cluster;
        this.store = store;
        this.models = models;
        this.encodes = encodes;
        served = new SpacePatterns(cluster.settings().spaces());
        Attachment.attach(store, cluster);
        catalog = cluster.catalog();
        sender = new DocumentSender(cluster, topic -> withCatalog(() -> catalog.source(topic, cluster, false)));
        crew = Crew.ofNode(cluster, store, models, progress, encodes);
        var unused = crew.failure().thenRun(progress::close);
    }

    @Override
    public boolean createSpace(String name) {
        return control(
                                name,
                                state -> state.current() != null
                                        ? state
                                        : state.bound(
                                                name, models.forNewSpaces().hash()))
                        .current()
                == null;
    }

    /** The drop is published even for a space that is not bound: its first documents may be waiting for an encoder. */
    @Override
    public boolean dropSpace(String name) {
        return control(name, state -> state.dropped(sourceEnds())).current() != null;
    }

    @Override
    public String write(Map<String, List<Document>> documentsBySpace) {
        List<DocumentRecord> records = new ArrayList<>();
        documentsBySpace.forEach((space, documents) -> {
            for (Document document : documents) {
                Document timed = document.time() == null ? document.withTime(sender.now()) : document;
                records.add(new DocumentRecord(space, document.id(), timed));
            }
        });
        return send(records);
    }

    @Override
    public String delete(String space, List<String> ids) {
        return send(ids.stream().map(id -> new DocumentRecord(space, id, null)).toList());
    }

    @Override
    public Deletion deleteWhere(String space, Filter filter, long before) {
        return amend(amendment -> {
            amendment.awaitDocuments();
            long deleted = new SpaceWalk(store, amendment)
                    .run(space, filter.prefix(), new DeletePlan(amendment.catalog(), filter, before));
            amendment.settle();
            return new Deletion(position(), deleted);
        });
    }

    /** Encoders write to both generations from the first step on, so one walk leaves the next complete. */
    @Override
    public Space reencode(String space, Model model) {
        return amend(amendment -> {
            amendment.settle();
            SpaceState begun = amendment.catalog().change(space, state -> state.movingTo(space, model.hash()));
            Space next = begun.next();
            if (next == null) {
                amendment.settle();
                return requireNonNull(begun.current());
            }
            new SpaceWalk(store, amendment).run(space, "", new CopyPlan(amendment, next, model));
            SpaceState switched = amendment.catalog().change(space, state -> state.switched(next, cluster.factsEnds()));
            if (!next.equals(switched.current())) {
                throw Lifecycle.abandoned(next);
            }
            new Sweep(cluster, store, amendment).run();
            return next;
        });
    }

    @Override
    public void purge() {
        amend(amendment -> {
            amendment.catalog().catchUp();
            // Asked first: a count is raised before its parts are written, and the wait below outlasts that.
            Map<DocumentKey, Integer> counts = amendment.catalog().allLeadingParts();
            Position encoded = amendment.awaitDocuments();
            TopicDescription topic = cluster.documentsTopic();
            SourceTopic source = amendment.catalog().source(topic, cluster, false);
            for (TopicPartition partition :
                    Topics.partitions(topic.name(), topic.partitions().size())) {
                cluster.topics()
                        .removeBefore(partition, encoded.at(Position.source(source.source(partition.partition()))));
            }
            new Sweep(cluster, store, amendment).run();
            new Sealing(cluster, amendment).run(counts);
            try (Compaction compaction = new Compaction(cluster, amendment)) {
                compaction.run();
            }
            return true;
        });
    }

    @Override
    public ReplayReport replay() {
        return amend(amendment -> new Replay(cluster, store, models, amendment).run());
    }

    @Override
    public String position() {
        Position reached = progress.reached();
        List<Long> facts = IntStream.range(0, cluster.factsPartitions().size())
                .mapToObj(partition -> reached.at(Position.facts(partition)))
                .toList();
        return Position.of(facts, reached.at(Position.CONTROL)).token(cluster.tag());
    }

    @Override
    public boolean await(String position, Duration timeout) {
        return progress.await(Position.parse(position, cluster.tag()), timeout);
    }

    @Override
    public String covering(List<String> positions) {
        Map<String, Long> offsets = new HashMap<>();
        positions.forEach(token -> Position.parse(token, cluster.tag())
                .offsets()
                .forEach((name, next) -> offsets.merge(name, next, Math::max)));
        return new Position(offsets).token(cluster.tag());
    }

    @Override
    public List<String> lacking(String model) {
        return viaKafka(() -> {
            try (RollCall call = new RollCall(cluster)) {
                return call.lacking(model);
            }
        });
    }

    @Override
    public boolean serves(String space) {
        return served.covers(space);
    }

    @Override
    public boolean isReady() {
        return progress.hasCaughtUp() && !crew.failure().isDone();
    }

    @Override
    public Optional<StreamStatus> status() {
        return Optional.of(crew.status());
    }

    @Override
    public CompletionStage<RuntimeException> failure() {
        return crew.failure();
    }

    @Override
    public void stop() {
        progress.close();
        crew.askToStop();
    }

    @Override
    public void close() {
        stop();
        sender.close();
        crew.close();
        synchronized (catalog) {
            catalog.close();
        }
    }

    private String send(List<DocumentRecord> records) {
        Position position = viaKafka(() -> sender.send(records));
        if (encodes) {
            // The write is durable by now, so it is acknowledged even if this wait runs out.
            progress.await(position, PATIENCE);
        }
        return position.token(cluster.tag());
    }

    /** Records of a transaction that is still open were written before a drop too. */
    private Map<Integer, Long> sourceEnds() {
        catalog.source(cluster.documentsTopic(), cluster, false);
        List<SourceTopic> sources = catalog.sources();
        Map<String, TopicDescription> now = cluster.topics()
                .ask(sources.stream().map(SourceTopic::name).collect(Collectors.toSet()))
                .get();
        Map<Integer, Long> ends = new HashMap<>();
        for (SourceTopic source : sources) {
            TopicDescription topic = now.get(source.name());
            if (topic != null && source.describes(topic)) {
                List<Long> offsets =
                        cluster.topics().ends(source.name(), topic.partitions().size());
                IntStream.range(0, offsets.size()).forEach(i -> ends.put(source.source(i), offsets.get(i)));
            }
        }
        return ends;
    }

    /** Changes a space, waits until this node's store has followed, and returns the state that was found. */
    private SpaceState control(String space, UnaryOperator<SpaceState> change) {
        List<SpaceState> found = new ArrayList<>();
        long position = withCatalog(() -> {
            catalog.change(space, state -> {
                found.add(state);
                return change.apply(state);
            });
            return catalog.position();
        });
        if (!progress.await(Position.of(List.of(), position), PATIENCE)) {
            throw new UnavailableException("Kafka has the change, but this node has not applied it yet.", null);
        }
        return found.get(0);
    }

    private <T> T withCatalog(Supplier<T> work) {
        synchronized (catalog) {
            return viaKafka(() -> {
                catalog.catchUp();
                return work.get();
            });
        }
    }

    private <T> T amend(Function<Amendment, T> work) {
        return viaKafka(() -> {
            try (Amendment amendment = new Amendment(cluster, progress)) {
                return work.apply(amendment);
            }
        });
    }

    private <T> T viaKafka(Supplier<T> work) {
        if (crew.failure().isDone()) {
            throw new UnavailableException(String.valueOf(crew.failure().join().getMessage()), null);
        }
        try {
            return work.get();
        } catch (KafkaException e) {
            throw cluster.clients().unavailable(e);
        }
    }
}

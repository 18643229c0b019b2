package dev.engram.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Page;
import dev.engram.index.Times;
import dev.engram.index.internal.Internal;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.files.Destination;
import dev.engram.ingest.internal.files.Ingestion;
import dev.engram.ingest.json.DocumentJson;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sends what is ingested to a service: whole documents, with their sentences' places and their fingerprints. */
@Internal
public final class Upload implements Destination {
    /** One space of a service. */
    public interface Target {
        /** Writes documents, given as JSON Lines. */
        void post(byte[] body);

        Page<JsonNode> documents(Filter filter, @Nullable String cursor, int size);

        Optional<Document> withLayout(String id);

        /** Returns those that there were. */
        List<String> delete(List<String> ids);
    }

    private static final int BATCH_BYTES = 64 << 10;

    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private final Set<String> batchIds = new HashSet<>();
    private final List<Part> parts = new ArrayList<>();
    private final Target space;
    private @Nullable NavigableMap<String, Known> known;
    private Tally gathered = Tally.NONE;
    private Tally stored = Tally.NONE;
    private long characters;

    private Upload(Target space) {
        this.space = space;
    }

    /** As {@link Engram#ingest} does. The folder of a store is passed over among the sources. */
    public static IngestReport run(Target space, Path store, List<Source> sources, Sync sync, IngestListener listener) {
        return Ingestion.run(new Upload(space), store, sources, sync, listener);
    }

    @Override
    public Optional<String> fingerprint(String id) {
        return Optional.ofNullable(known().get(id)).map(Known::fingerprint);
    }

    @Override
    public boolean holds(String id) {
        return batchIds.contains(id);
    }

    @Override
    public void add(Part part) {
        if (part.number() == 0) {
            parts.clear();
            characters = 0;
        }
        characters += part.size();
        if (characters > Limits.TEXT) {
            throw new InvalidInputException(
                    "it is too large to send to a service. Stop the service to ingest it, or split it.");
        }
        parts.add(part);
        if (part.last()) {
            gather(Part.join(parts));
        }
    }

    @Override
    public void flush() {
        if (batch.size() > 0) {
            try {
                space.post(batch.toByteArray());
            } catch (InvalidInputException e) {
                // Or it would pass for a fault of the one file that is being read.
                throw new EngramException("The service refused some documents: " + e.getMessage(), e);
            }
            batch.reset();
            batchIds.clear();
            stored = gathered;
        }
    }

    @Override
    public void finish() {
        flush();
    }

    @Override
    public Tally stored() {
        return stored;
    }

    @Override
    public void list(String prefix, Predicate<Known> visitor) {
        for (Known document : known().tailMap(prefix).values()) {
            if (!document.id().startsWith(prefix) || !visitor.test(document)) {
                return;
            }
        }
    }

    @Override
    public List<String> idsStarting(String prefix) {
        return space.documents(Filter.NONE.withPrefix(prefix), null, 100).items().stream()
                .map(document -> document.path("id").asText())
                .toList();
    }

    @Override
    public void read(String id, Consumer<Document> pieces) {
        space.withLayout(id).ifPresent(pieces);
    }

    @Override
    public long delete(List<String> ids) {
        return space.delete(ids).size();
    }

    private void gather(Document document) {
        batch.writeBytes((DocumentJson.write(document) + "\n").getBytes(UTF_8));
        batchIds.add(document.id());
        gathered = gathered.plus(1, requireNonNull(document.layout()).size(), 0);
        if (known != null) {
            String fingerprint = document.fingerprint();
            long time = Objects.requireNonNullElseGet(document.time(), () -> Times.micros(Instant.now()));
            known.compute(document.id(), (id, old) -> fingerprint == null ? null : new Known(id, time, fingerprint));
        }
        if (batch.size() >= BATCH_BYTES) {
            flush();
        }
    }

    /** Fetched when first needed, which for a pipe is never. */
    private NavigableMap<String, Known> known() {
        if (known == null) {
            known = new TreeMap<>();
            String cursor = null;
            do {
                Page<JsonNode> page = space.documents(Filter.NONE, cursor, Limits.PAGE);
                for (JsonNode document : page.items()) {
                    if (document.has("fingerprint")) {
                        String id = document.path("id").asText();
                        known.put(
                                id,
                                new Known(
                                        id,
                                        Times.micros(Instant.parse(
                                                document.path("time").asText())),
                                        document.path("fingerprint").asText()));
                    }
                }
                cursor = page.next();
            } while (cursor != null);
        }
        return known;
    }
}

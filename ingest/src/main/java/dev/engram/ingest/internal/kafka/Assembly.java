package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Space;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns the records of one partition into changes. A large document's parts wait here, in memory, for its last.
 * Compaction may have taken some parts of a version that a later one replaces; such a version is passed over.
 */
final class Assembly {
    private record Pending(long firstOffset, List<FactsRecord.Version> parts) {}

    private final Map<DocumentKey, Pending> pending = new HashMap<>();
    private final Function<DocumentKey, Optional<Space>> generations;

    /** The function gives the store's generation that a key belongs to, if it has that one. */
    Assembly(Function<DocumentKey, Optional<Space>> generations) {
        this.generations = generations;
    }

    void add(FactsRecord record, long offset, List<Change> changes) {
        if (record instanceof FactsRecord.Erasure erasure) {
            pending.remove(erasure.key());
        }
        if (!(record instanceof FactsRecord.Version version)) {
            return;
        }
        Pending document = pending.remove(version.key());
        Optional<Space> generation = generations.apply(version.key());
        if (document == null
                || version.number() == 0
                || !document.parts().get(0).origin().equals(version.origin())) {
            document = new Pending(offset, new ArrayList<>());
        }
        if (generation.isEmpty() || version.number() != document.parts().size()) {
            return;
        }
        if (version.last()) {
            complete(generation.get(), document.parts(), version, changes);
        } else {
            document.parts().add(version);
            pending.put(version.key(), document);
        }
    }

    /** Where to read from after a restart, so that parts which are only in memory are read again. */
    long resumeAt(long position) {
        return pending.values().stream().mapToLong(Pending::firstOffset).min().orElse(position);
    }

    private static void complete(
            Space space, List<FactsRecord.Version> leading, FactsRecord.Version last, List<Change> changes) {
        if (last.contents() == null) {
            changes.add(new Change.Delete(space.name(), last.key().id(), last.origin(), space.generation()));
            return;
        }
        Change.Put put = new Change.Put(space, last.contents(), last.origin());
        if (leading.isEmpty()) {
            changes.add(put);
            return;
        }
        Stage stage = Stage.temporary();
        leading.forEach(part -> changes.add(new Change.Part(stage, part.number(), requireNonNull(part.contents()))));
        changes.add(new Change.LastPart(stage, last.number(), put));
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.ModelMismatchException;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.EntityVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the changes of one batch mean for the tables. Nothing takes effect before {@link #commit}. */
final class Transaction {
    private final Edits edits;
    private final Tables stored;
    private final Ids ids;
    private final long position;

    /** The spaces that were looked up or changed, by key. One that is not there, or is dropped, is empty. */
    private final Map<String, Optional<SpaceRecord>> spaces = new HashMap<>();

    private final Set<String> changedSpaces = new HashSet<>();
    private final Map<Long, Header> added = new LinkedHashMap<>();

    /** The ids of the records among those, by their entities' ids. */
    private final Map<String, List<String>> addedVersions = new HashMap<>();

    private final List<Long> removed = new ArrayList<>();
    private long serial;
    private long clock;
    private long written;
    private long deleted;

    Transaction(Edits edits, Tables stored) {
        this.edits = edits;
        this.stored = stored;
        ids = new Ids(stored, key -> edits.get(Table.IDS, key));
        Counters counters = Counters.read(stored);
        position = counters.position() + 1;
        serial = counters.serial();
        clock = counters.clock();
    }

    void apply(Change change) {
        if (change instanceof Change.Put put) {
            put(put, StagedDocument.empty(++serial), null);
        } else if (change instanceof Change.Delete delete) {
            deleteVersions(target(delete, true), delete);
            delete(target(delete, true), delete.id(), delete.origin());
            deleted += deleteVersions(target(delete, false), delete);
            deleted += delete(target(delete, false), delete.id(), delete.origin()) ? 1 : 0;
        } else if (change instanceof Change.Part part) {
            StagedDocument longer = append(takeDraft(part.stage(), part.number()), part.part(), null);
            edits.put(Table.STAGES, Table.key(StagedDocument.key(part.stage())), longer.toBytes());
        } else if (change instanceof Change.LastPart last) {
            put(last.put(), takeDraft(last.stage(), last.number()), null);
        } else if (change instanceof Change.Copy copy) {
            copy(copy);
        } else if (change instanceof Change.Discard discard) {
            discard(Table.key(StagedDocument.key(discard.stage())));
        } else {
            Change.Offset offset = (Change.Offset) change;
            edits.put(Table.OFFSETS, Table.key(offset.source()), Table.key(offset.next()));
        }
    }

    void createSpace(Space space, boolean isNext) {
        keep(new SpaceRecord(space, ++serial, Counts.NONE, isNext));
    }

    void keepModel(String hash, Function<String, byte[]> models) {
        if (!stored.has(Table.MODELS, Table.key(hash))) {
            edits.put(Table.MODELS, Table.key(hash), models.apply(hash));
        }
    }

    /** Makes a space, or its next generation, unreachable. Later transactions {@linkplain #purge purge} its documents. */
    void dropSpace(String name, boolean isNext) {
        SpaceRecord space = findSpace(name, isNext);
        if (space != null) {
            forget(space);
            edits.put(Table.DROPPED, Table.key(space.number()), new byte[0]);
        }
    }

    void switchToNext(String name) {
        SpaceRecord next = Objects.requireNonNull(findSpace(name, true));
        dropSpace(name, false);
        forget(next);
        keep(new SpaceRecord(next.space(), next.number(), next.counts(), false));
    }

    /** Comes after this transaction's changes to spaces. */
    void dropUnusedModels() {
        Set<String> unused = new HashSet<>();
        Set<String> used = new HashSet<>();
        for (SpaceRecord space : SpaceRecord.all(stored)) {
            (spaces.containsKey(space.key()) ? unused : used).add(space.space().model());
        }
        spaces.values()
                .forEach(space -> space.ifPresent(kept -> used.add(kept.space().model())));
        unused.removeAll(used);
        unused.forEach(hash -> edits.delete(Table.MODELS, Table.key(hash)));
    }

    void purge(byte[] idKey, Version version) {
        edits.delete(Table.IDS, idKey);
        if (version.isLive()) {
            remove(version.serial());
        }
    }

    void keepSeal(Seal seal) {
        Ids.keep(seal, edits);
    }

    /** Stores a row from before the store had its seal as it would be stored now. */
    void seal(SpaceRecord space, String id, Version version) {
        ids.put(space, id, version, edits);
    }

    void finishSealing() {
        edits.put(Table.META, Lifecycle.SEALED_KEY, new byte[0]);
    }

    void finishPurge(long space) {
        edits.delete(Table.DROPPED, Table.key(space));
    }

    void discard(byte[] stageKey) {
        byte[] bytes = edits.get(Table.STAGES, stageKey);
        if (bytes != null) {
            StagedDocument draft = StagedDocument.read(bytes);
            erase(draft.serial(), draft.entries());
            edits.delete(Table.STAGES, stageKey);
        }
    }

    Receipt commit() {
        for (String key : changedSpaces) {
            Objects.requireNonNull(spaces.get(key))
                    .ifPresentOrElse(
                            space -> edits.put(Table.SPACES, Table.key(key), space.toBytes()),
                            () -> edits.delete(Table.SPACES, Table.key(key)));
        }
        edits.append(Table.LOG, Table.key(position), new LogRecord(List.copyOf(added.keySet()), removed).toBytes());
        edits.put(Table.META, Counters.KEY, new Counters(position, serial, clock).toBytes());
        edits.commit();
        return new Receipt(position, written, deleted);
    }

    private void copy(Change.Copy copy) {
        Change.Put put = copy.document().put();
        StagedDocument staged =
                takeDraft(copy.document().stage(), copy.document().number());
        SpaceRecord space = findSpace(put.space().name(), false);
        byte[] version = space == null
                ? null
                : edits.get(
                        Table.IDS,
                        Table.key(space.number(), put.document().document().id()));
        if (Version.read(version).serial() == copy.original()) {
            put(put, staged, Header.load(stored, copy.original()));
        } else {
            erase(staged.serial(), staged.entries());
        }
    }

    private void put(Change.Put put, StagedDocument staged, @Nullable Header original) {
        SpaceRecord space = generation(put.space());
        Document document = put.document().document();
        Version previous = ids.find(space, document.id()).version();
        String entity = EntityVersion.entityIdOf(document.id());
        if (!previous.yieldsTo(put.origin(), false)
                || (entity != null
                        && put.origin() != null
                        && !ids.find(space, entity).version().yieldsTo(put.origin(), false))) {
            erase(staged.serial(), staged.entries());
            return;
        }
        if (put.origin() == null && !space.isNext()) {
            // The next generation must not keep a copy of the version before.
            delete(findSpace(put.space().name(), true), document.id(), null);
        }
        Counts others = previous.isLive() ? space.counts().minus(remove(previous.serial())) : space.counts();
        StagedDocument draft = append(staged, put.document(), document.id());
        Header header = new Header(
                draft.serial(),
                space.number(),
                document.id(),
                original == null ? order(document.time(), put.origin(), draft) : original.order(),
                draft.entries(),
                draft.counts(),
                put.document().encoder(),
                original == null ? put.document().document().fingerprint() : original.fingerprint(),
                document.title(),
                document.context(),
                document.speaker(),
                document.thread(),
                document.metadata());
        edits.append(Table.CONTENTS, Address.key(draft.serial(), 0), header.toBytes());
        ids.put(space, document.id(), previous.followedBy(draft.serial(), put.origin()), edits);
        keep(space.with(others.plus(draft.counts())));
        added.put(draft.serial(), header);
        if (entity != null) {
            addedVersions.computeIfAbsent(entity, first -> new ArrayList<>(1)).add(document.id());
        }
        written++;
    }

    private SpaceRecord generation(Space wanted) {
        SpaceRecord current = findSpace(wanted.name(), false);
        if (current == null) {
            throw new NoSuchSpaceException(wanted.name());
        }
        SpaceRecord found = current.space().equals(wanted) ? current : findSpace(wanted.name(), true);
        if (found == null || !found.space().equals(wanted)) {
            throw new ModelMismatchException(wanted, current.space().model());
        }
        return found;
    }

    private @Nullable SpaceRecord target(Change.Delete delete, boolean isNext) {
        SpaceRecord space = findSpace(delete.space(), isNext);
        Long wanted = delete.generation();
        return space != null && (wanted == null || wanted == space.space().generation()) ? space : null;
    }

    private Order order(@Nullable Long time, @Nullable Origin origin, StagedDocument draft) {
        if (origin != null) {
            return new Order(time == null ? origin.timestamp() : time, origin.partition(), origin.offset(), 0);
        }
        Instant now = Instant.now();
        clock = Math.max(clock + 1, now.getEpochSecond() * 1_000_000 + now.getNano() / 1000);
        // A staged document comes after those that were written while it waited.
        return new Order(time == null ? clock : time, 0, draft.parts() == 1 ? draft.serial() : ++serial, 0);
    }

    /** If the id is an entity's, deletes its versions from before the delete, and returns how many. Each keeps its own origin. */
    private int deleteVersions(@Nullable SpaceRecord space, Change.Delete delete) {
        if (space == null || delete.id().indexOf('@') < 0) {
            return 0;
        }
        Set<String> versions = new HashSet<>();
        byte[] prefix = Table.key(space.number(), EntityVersion.prefix(delete.id()));
        stored.forEach(Table.IDS, prefix, Table.endOfPrefix(prefix), (key, value) -> versions.add(Table.id(key)));
        versions.addAll(addedVersions.getOrDefault(delete.id(), List.of()));
        int count = 0;
        for (String id : versions) {
            Version version = ids.find(space, id).version();
            if (version.isLive()
                    && delete.id().equals(EntityVersion.entityIdOf(id))
                    && version.yieldsTo(delete.origin(), true)) {
                count += delete(findSpace(delete.space(), space.isNext()), id, version.origin()) ? 1 : 0;
            }
        }
        return count;
    }

    /** Returns whether a document was removed. */
    private boolean delete(@Nullable SpaceRecord space, String id, @Nullable Origin origin) {
        if (space == null) {
            return false;
        }
        Ids.Row row = ids.find(space, id);
        Version previous = row.version();
        if (!previous.yieldsTo(origin, true)) {
            return false;
        }
        if (previous.isLive()) {
            keep(space.with(space.counts().minus(remove(previous.serial()))));
        }
        if (origin != null) {
            ids.put(space, row.id(), previous.followedBy(Version.DELETED, origin), edits);
        } else if (previous.isLive()) {
            edits.delete(Table.IDS, Table.key(space.number(), id));
        }
        return previous.isLive();
    }

    /** Removes a live document, and returns what it held. */
    private Counts remove(long document) {
        Header header = added.remove(document);
        if (header == null) {
            header = Header.load(stored, document);
            removed.add(document);
        }
        erase(document, header.entries());
        return header.counts();
    }

    private void erase(long document, int entries) {
        edits.erase(Table.CONTENTS, Address.of(document, 0), Address.of(document, entries));
    }

    private StagedDocument append(StagedDocument draft, EncodedDocument part, @Nullable String id) {
        return draft.append(part, id, (key, value) -> edits.append(Table.CONTENTS, key, value));
    }

    /** Takes off a stage the draft that the part with this number continues. */
    private StagedDocument takeDraft(Stage stage, int number) {
        byte[] key = Table.key(StagedDocument.key(stage));
        if (number == 0) {
            discard(key);
            return StagedDocument.empty(++serial);
        }
        byte[] bytes = edits.get(Table.STAGES, key);
        StagedDocument draft = bytes == null ? StagedDocument.empty(0) : StagedDocument.read(bytes);
        if (draft.parts() != number) {
            throw new InvalidInputException(
                    "Part " + number + " of a document arrived when part " + draft.parts() + " was due");
        }
        edits.delete(Table.STAGES, key);
        return draft;
    }

    private @Nullable SpaceRecord findSpace(String name, boolean isNext) {
        return spaces.computeIfAbsent(
                        SpaceRecord.key(name, isNext),
                        unused -> Optional.ofNullable(SpaceRecord.find(stored, name, isNext)))
                .orElse(null);
    }

    private void keep(SpaceRecord space) {
        spaces.put(space.key(), Optional.of(space));
        changedSpaces.add(space.key());
    }

    private void forget(SpaceRecord space) {
        spaces.put(space.key(), Optional.empty());
        changedSpaces.add(space.key());
    }
}

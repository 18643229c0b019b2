package dev.engram.ingest.internal;

import dev.engram.index.ModelMismatchException;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Lifecycle;
import dev.engram.index.internal.store.Stage;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.UnavailableException;
import dev.engram.ingest.internal.text.Section;
import dev.engram.machine.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Fills a local space's next generation and switches to it. Each batch is durable, so a run that was cut short goes on
 * where it stopped.
 */
final class LocalReencoding {
    private static final int PAGE = 1000;

    private final Stage stage = Stage.temporary();
    private final List<Part> parts = new ArrayList<>();
    private final List<Long> originals = new ArrayList<>();
    private final Store store;
    private final Space next;
    private final PartEncoder encoder;
    private final BooleanSupplier stopping;
    private int characters;

    private LocalReencoding(Store store, Space next, Model model, BooleanSupplier stopping) {
        this.store = store;
        this.next = next;
        this.encoder = new PartEncoder(model);
        this.stopping = stopping;
    }

    static Space run(Store store, String name, Model model, BooleanSupplier stopping) {
        Space current = store.space(name).orElseThrow(() -> new NoSuchSpaceException(name));
        if (current.model().equals(model.hash())) {
            store.dropNextGeneration(name);
            return current;
        }
        Space next = new Space(name, model.hash(), current.generation() + 1);
        store.beginGeneration(next, hash -> model.bytes());
        LocalReencoding reencoding = new LocalReencoding(store, next, model, stopping);
        try {
            // A write that went to the old generation alone takes its id out of the new one.
            do {
                reencoding.copyWhatIsMissing();
            } while (!store.switchGeneration(next, true));
        } catch (ModelMismatchException e) {
            throw Lifecycle.abandoned(next);
        } finally {
            store.apply(List.of(new Change.Discard(reencoding.stage)));
        }
        return next;
    }

    private void copyWhatIsMissing() {
        for (String after = null; ; ) {
            try (Archive archive = store.archive(next.name())) {
                List<DocumentVersion> page = archive.versions("", after, PAGE);
                if (page.isEmpty()) {
                    return;
                }
                after = page.get(page.size() - 1).id();
                page.stream()
                        .filter(version -> !archive.isCopied(version))
                        .forEach(version -> Part.forEach(archive, version, part -> add(part, version.serial())));
            }
            store();
        }
    }

    private void add(Part part, long original) {
        parts.add(part);
        originals.add(original);
        characters += part.size();
        if (characters >= Section.SIZE) {
            store();
        }
    }

    private void store() {
        if (stopping.getAsBoolean()) {
            throw new UnavailableException("The store is closing. Run the command again to go on.", null);
        }
        List<EncodedDocument> encoded = encoder.encode(parts);
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            int number = parts.get(i).number();
            changes.add(
                    parts.get(i).last()
                            ? new Change.Copy(
                                    originals.get(i),
                                    new Change.LastPart(stage, number, new Change.Put(next, encoded.get(i))))
                            : new Change.Part(stage, number, encoded.get(i)));
        }
        store.apply(changes);
        parts.clear();
        originals.clear();
        characters = 0;
    }
}

package dev.engram.ingest.internal.files;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.IngestReport;
import dev.engram.ingest.Notation;
import dev.engram.ingest.Source;
import dev.engram.ingest.Sync;
import dev.engram.ingest.internal.Part;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of reading sources into a space. */
public final class Ingestion implements PartSink {
    private final Destination destination;
    private final Path folder;
    private final List<Source> sources;
    private final Sync sync;
    private final IngestListener listener;
    private final SourceReader reader;
    private final Departures departures = new Departures();
    private final IdentityHashMap<Root, Renames> renames = new IdentityHashMap<>();

    /** Found when a document first seems to have changed. */
    private @Nullable Map<String, String> repeated;

    private Destination.Tally reported = Destination.Tally.NONE;
    private @Nullable ShiftedLines shifted;

    /** What the document that was last wanted keeps of its past: its sentences' times, or its own. */
    private KeptTimes kept = new KeptTimes();

    private @Nullable Long keptTime;

    private long unchanged;
    private long deleted;

    private Ingestion(Destination destination, Path folder, List<Source> sources, Sync sync, IngestListener listener) {
        this.destination = destination;
        this.folder = folder;
        this.sources = sources;
        this.sync = sync;
        this.listener = listener;
        this.reader = new SourceReader(this, listener, folder);
    }

    /** The folder is the store's, which is passed over if it lies among the sources. */
    public static IngestReport run(
            Destination destination, Path folder, List<Source> sources, Sync sync, IngestListener listener) {
        for (Source source : sources) {
            source.stored().ifPresent(stored -> Root.of(stored, null).claim(destination));
        }
        Ingestion ingestion = new Ingestion(destination, folder, sources, sync, listener);
        sources.forEach(ingestion.reader::read);
        destination.finish();
        ingestion.tellProgress();
        if (sync != Sync.NONE) {
            ingestion.deleted +=
                    destination.delete(ingestion.departures.find(destination, ingestion.reader, sync == Sync.FORCED));
        }
        return ingestion.report();
    }

    @Override
    public boolean wants(String id, String fingerprint) {
        String stored =
                destination.holds(id) ? null : destination.fingerprint(id).orElse(null);
        Root root = requireNonNull(reader.root());
        String file = Fingerprint.fileOf(fingerprint);
        boolean isNamedByFile = id.equals(file) || ShiftedLines.number(file, id) > 0;
        if (stored != null && root.isStranger(stored) && isNamedByFile) {
            throw new InvalidInputException(Root.refusal(id));
        }
        if (stored != null
                && root.isStranger(stored)
                && Fingerprint.fileOf(stored).equals(file)) {
            // Its ids are its own, so this was not seen at the start. Each of its lines would say the same.
            throw new EngramException(root.source().path() + ": reading stopped, because " + Root.refusal(file));
        }
        if (sync != Sync.NONE) {
            departures.see(id, stored == null);
        }
        boolean isSame = stored != null && Fingerprint.bare(stored).equals(fingerprint);
        String origin = stored != null && Fingerprint.isCurrent(stored) ? Fingerprint.originOf(stored) : null;
        if (isSame
                && origin != null
                && (origin.equals(root.origin()) || !root.source().moved())) {
            if (shifted != null && shifted.file().equals(file)) {
                shifted.take(fingerprint);
            }
            unchanged++;
            return false;
        }
        if (stored != null && !isSame && isRepeated(id, stored)) {
            return false;
        }
        String former = stored == null && sync != Sync.NONE
                ? renames.computeIfAbsent(root, first -> new Renames(destination, root))
                        .take(fingerprint)
                : null;
        if (former != null) {
            departures.seeRenamed(former);
        }
        recall(former == null ? id : former, fingerprint, stored != null || former != null, isSame || former != null);
        return true;
    }

    private boolean isRepeated(String id, String stored) {
        if (repeated == null) {
            repeated = RepeatedIds.unchangedIn(
                    sources, folder, other -> destination.fingerprint(other).map(Fingerprint::bare));
        }
        return Fingerprint.bare(stored).equals(repeated.get(id));
    }

    private void recall(String id, String fingerprint, boolean isStored, boolean isSame) {
        String file = Fingerprint.fileOf(fingerprint);
        long line = ShiftedLines.number(file, id);
        if (shifted == null || !shifted.file().equals(file)) {
            shifted = isStored && !isSame && line > 0 ? new ShiftedLines(destination, file, line) : null;
        }
        keptTime = shifted == null || line == 0 ? null : shifted.take(fingerprint);
        kept = new KeptTimes();
        if (isStored && keptTime == null) {
            destination.read(id, kept::remember);
            keptTime = isSame ? kept.documentTime() : null;
        }
    }

    @Override
    public void accept(Part read) {
        Root root = reader.root();
        String fingerprint = read.document().fingerprint();
        if (root == null || fingerprint == null) {
            destination.add(read);
        } else {
            Part part = kept.isEmpty() ? read : kept.applyTo(read);
            Document document = part.document().withFingerprint(Fingerprint.from(root.origin(), fingerprint));
            destination.add(part.with(document.time() == null ? document.withTime(keptTime) : document));
        }
        tellProgress();
    }

    @Override
    public Notation notationOf(String id) {
        return destination.fingerprint(id).map(Fingerprint::notationOf).orElse(Notation.UNSTATED);
    }

    @Override
    public List<String> idsStarting(String prefix) {
        destination.flush();
        return destination.idsStarting(prefix);
    }

    @Override
    public void delete(String id) {
        destination.flush();
        deleted += destination.delete(List.of(id));
    }

    @Override
    public void pause() {
        destination.flush();
        tellProgress();
    }

    private void tellProgress() {
        if (!destination.stored().equals(reported)) {
            reported = destination.stored();
            listener.progress(report());
        }
    }

    private IngestReport report() {
        return new IngestReport(
                reported.documents(), reported.sentences(), reported.facts(), unchanged, deleted, reader.problems());
    }
}

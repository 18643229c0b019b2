package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.index.Metadata;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.Part;
import java.util.List;

/** Adds a source's metadata to its documents. Their own keys win. */
record MetadataSink(PartSink sink, Metadata metadata) implements PartSink {
    static PartSink around(PartSink sink, Metadata metadata) {
        return metadata.isEmpty() ? sink : new MetadataSink(sink, metadata);
    }

    @Override
    public boolean wants(String id, String fingerprint) {
        return sink.wants(id, Fingerprint.with(fingerprint, metadata));
    }

    @Override
    public void accept(Part part) {
        Document document = part.document();
        String fingerprint = document.fingerprint();
        sink.accept(part.with(document.withMetadata(metadata.plus(document.metadata()))
                .withFingerprint(fingerprint == null ? null : Fingerprint.with(fingerprint, metadata))));
    }

    @Override
    public Notation notationOf(String id) {
        return sink.notationOf(id);
    }

    @Override
    public void pause() {
        sink.pause();
    }

    @Override
    public List<String> idsStarting(String prefix) {
        return sink.idsStarting(prefix);
    }

    @Override
    public void delete(String id) {
        sink.delete(id);
    }
}

package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.Part;
import java.util.function.UnaryOperator;

/** Changes each document on its way to another sink. */
record AmendingSink(PartSink sink, UnaryOperator<Document> change) implements PartSink {
    @Override
    public boolean wants(String id, String fingerprint) {
        return sink.wants(id, fingerprint);
    }

    @Override
    public Notation notationOf(String id) {
        return sink.notationOf(id);
    }

    @Override
    public void accept(Part part) {
        sink.accept(part.with(change.apply(part.document())));
    }
}

package dev.engram.ingest.internal.files;

import dev.engram.ingest.Notation;
import dev.engram.ingest.io.Bytes;

/**
 * Something to read.
 *
 * @param shown what messages call it
 * @param id that of its document, or what those of its documents start with
 * @param file the id of the file that it is, or is inside
 */
record Input(Bytes bytes, String shown, String id, String file, Notation notation) {
    /** An attachment, say. */
    Input inner(Bytes inner, String name, String innerId) {
        return new Input(inner, shown + ": " + name, innerId, file, notation);
    }

    Input with(Notation other) {
        return new Input(bytes, shown, id, file, other);
    }
}

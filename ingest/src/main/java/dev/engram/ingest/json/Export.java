package dev.engram.ingest.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Document;
import dev.engram.index.Limits;
import dev.engram.index.internal.Internal;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.Piece;
import dev.engram.ingest.io.Lines;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.function.Consumer;

/** Writes a space's documents as JSON Lines, earliest first, so that ingesting them keeps their order. */
@Internal
public final class Export {
    private static final int PIECE_CHARACTERS = 1 << 20;

    /** A row's layout can take many times the characters of its text, and a piece must still fit on a line. */
    private static final int TABLE_PIECE_CHARACTERS = 1 << 16;

    private final Archive archive;
    private final OutputStream output;
    private final Consumer<String> notices;
    private long documents;

    private Export(Archive archive, OutputStream output, Consumer<String> notices) {
        this.archive = archive;
        this.output = output;
        this.notices = notices;
    }

    /** Returns how many documents it wrote. */
    public static long write(Archive archive, OutputStream output, Consumer<String> notices) throws IOException {
        Export export = new Export(archive, new BufferedOutputStream(output, 1 << 16), notices);
        try {
            archive.forEachInOrder(export::write);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        export.output.flush();
        return export.documents;
    }

    private void write(DocumentVersion version) {
        documents++;
        Iterator<Document> whole = archive.pieces(version, Limits.TEXT);
        Document first = whole.next();
        String line = whole.hasNext() ? null : json(first).toString();
        if (line != null && line.length() <= Lines.MAX_LENGTH) {
            print(line);
            return;
        }
        // Only an id within a few characters of the limit has to give some up for the number.
        String stem = version.id().length() > Limits.ID - 8 ? version.id().replaceFirst(".{8}$", "") : version.id();
        boolean hasTables =
                first.layout() != null && first.layout().stream().anyMatch(sentence -> sentence.row() != null);
        int count = 0;
        for (Iterator<Document> pieces = archive.pieces(version, hasTables ? TABLE_PIECE_CHARACTERS : PIECE_CHARACTERS);
                pieces.hasNext(); ) {
            ObjectNode piece = json(pieces.next().withId(stem + "#" + ++count));
            if (hasTables) {
                new Piece(version.id(), count, !pieces.hasNext()).mark(piece);
            }
            print(piece.toString());
        }
        if (!hasTables) {
            notices.accept("\"" + version.id() + "\" is too long for one line, and became " + count + " documents.");
        }
    }

    /** The layout is left out where reading the text gives the same. */
    private static ObjectNode json(Document document) {
        boolean isPlain = Part.spans(document).equals(Part.spans(document.withLayout(null)));
        return DocumentJson.write(isPlain ? document.withLayout(null) : document);
    }

    private void print(String line) {
        try {
            output.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

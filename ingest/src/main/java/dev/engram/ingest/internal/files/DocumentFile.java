package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.ingest.Format;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.StatedTimes;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.PlainText;
import dev.engram.ingest.internal.text.Section;
import dev.engram.ingest.internal.text.TextLayout;
import dev.engram.ingest.internal.text.WrittenDate;
import dev.engram.ingest.io.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Reads a file that is one document. */
final class DocumentFile {
    private final PlainText text = new PlainText(this::accept);
    private final String id;
    private final String fingerprint;
    private final Consumer<Part> sink;
    private int parts;

    private DocumentFile(String id, String fingerprint, Consumer<Part> sink) {
        this.id = id;
        this.fingerprint = fingerprint;
        this.sink = sink;
    }

    /** A first pass takes the fingerprint, so that a file which is unchanged, or is not text, is not read again. */
    static void read(Path file, String id, Format format, Notation given, PartSink sink, IngestListener listener)
            throws IOException {
        // A run that forgets a flag must not turn 1.200 into 1.2.
        Notation stored = sink.notationOf(id);
        Notation notation = new Notation(
                given.dates() == null ? stored.dates() : given.dates(),
                given.decimal() == null ? stored.decimal() : given.decimal());
        String contents = fingerprint(file, id, format, notation);
        if (!sink.wants(id, contents)) {
            return;
        }
        String fingerprint = Fingerprint.noted(contents, notation);
        StatedTimes times = new StatedTimes(id, file.toString(), notation, listener);
        Consumer<Part> timed = part -> sink.accept(times.applyTo(part));
        try (InputStream input = FileInput.open(file)) {
            if (format == Format.TEXT) {
                PlainText text = new DocumentFile(id, fingerprint, timed).text;
                Lines.readText(input, file.toString(), text::append);
                text.finish();
            } else {
                Article article = Articles.read(format, input, file.toString(), notation, listener);
                Articles.parts(article, id, fingerprint).forEach(timed);
            }
        }
    }

    private static String fingerprint(Path file, String id, Format format, Notation notation) throws IOException {
        Fingerprint digest = new Fingerprint(id, format);
        if (dependsOn(notation, file, format)) {
            digest.add(notation.dates() + " " + notation.decimal());
        }
        try (InputStream input = FileInput.open(file)) {
            if (List.of(Format.TEXT, Format.MARKDOWN, Format.CSV, Format.TSV).contains(format)) {
                Lines.readText(input, file.toString(), digest::add);
            } else {
                digest.add(input);
            }
        }
        return digest.finish();
    }

    /** A flag that changes nothing in a file must not make it be written again, and so become the latest news. */
    private static boolean dependsOn(Notation notation, Path file, Format format) throws IOException {
        if (notation.equals(Notation.UNSTATED)) {
            return false;
        }
        if (notation.dates() != null
                && (WrittenDate.isAmbiguous(file.getFileName().toString()) || hasAmbiguousHeadings(file, format))) {
            return true;
        }
        return Articles.holdsTables(format)
                && !quietly(file, format, notation).equals(quietly(file, format, Notation.UNSTATED));
    }

    private static boolean hasAmbiguousHeadings(Path file, Format format) throws IOException {
        return !List.of(Format.CSV, Format.TSV).contains(format)
                && StatedTimes.needsOrder((format == Format.TEXT
                                ? TextLayout.read(FileInput.start(file))
                                : quietly(file, format, Notation.UNSTATED))
                        .sentences());
    }

    private static Article quietly(Path file, Format format, Notation notation) throws IOException {
        try (InputStream input = FileInput.open(file)) {
            return Articles.read(format, input, file.toString(), notation, problem -> {});
        }
    }

    private void accept(Section section) {
        Document document = new Document(id, text.title(), section.text(), null, null, null, List.of());
        sink.accept(
                new Part(document.withFingerprint(fingerprint), section.sentences(), parts, section.last(), parts > 0));
        parts++;
    }
}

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
import java.io.Reader;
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
    static void read(Input given, Format format, PartSink sink, IngestListener listener) throws IOException {
        // A run that forgets a flag must not turn 1.200 into 1.2.
        Notation stored = sink.notationOf(given.id());
        Input input = given.with(new Notation(
                given.notation().dates() == null
                        ? stored.dates()
                        : given.notation().dates(),
                given.notation().decimal() == null
                        ? stored.decimal()
                        : given.notation().decimal()));
        String contents = fingerprint(input, format);
        if (!sink.wants(input.id(), contents)) {
            return;
        }
        String fingerprint = Fingerprint.noted(contents, input.notation());
        StatedTimes times = new StatedTimes(input.id(), input.shown(), input.notation(), listener);
        Consumer<Part> timed = part -> sink.accept(times.applyTo(part));
        if (format == Format.TEXT) {
            PlainText text = new DocumentFile(input.id(), fingerprint, timed).text;
            readText(input, text::append);
            text.finish();
        } else {
            Article article = Articles.read(format, input.bytes(), input.shown(), input.notation(), listener);
            Articles.parts(article, input.id(), fingerprint).forEach(timed);
        }
    }

    private static String fingerprint(Input input, Format format) throws IOException {
        Fingerprint digest = new Fingerprint(input.file(), format);
        if (dependsOnNotation(input, format)) {
            digest.add(input.notation().dates() + " " + input.notation().decimal());
        }
        if (List.of(Format.TEXT, Format.MARKDOWN, Format.CSV, Format.TSV).contains(format)) {
            readText(input, digest::add);
        } else {
            try (InputStream bytes = input.bytes().open()) {
                digest.add(bytes);
            }
        }
        return digest.finish();
    }

    private static void readText(Input input, Consumer<String> sink) throws IOException {
        try (Reader text = input.bytes().text()) {
            Lines.readText(text, input.shown(), sink);
        }
    }

    /** A flag that changes nothing in a file must not make it be written again, and so become the latest news. */
    private static boolean dependsOnNotation(Input input, Format format) throws IOException {
        if (input.notation().equals(Notation.UNSTATED)) {
            return false;
        }
        if (input.notation().dates() != null
                && (WrittenDate.isAmbiguous(input.id().replaceFirst(".*/", ""))
                        || hasAmbiguousHeadings(input, format))) {
            return true;
        }
        return Articles.holdsTables(format)
                && !quietly(input, format, input.notation()).equals(quietly(input, format, Notation.UNSTATED));
    }

    private static boolean hasAmbiguousHeadings(Input input, Format format) throws IOException {
        return !List.of(Format.CSV, Format.TSV).contains(format)
                && StatedTimes.needsOrder((format == Format.TEXT
                                ? TextLayout.read(FileInput.start(input.bytes()))
                                : quietly(input, format, Notation.UNSTATED))
                        .sentences());
    }

    private static Article quietly(Input input, Format format, Notation notation) throws IOException {
        return Articles.read(format, input.bytes(), input.shown(), notation, problem -> {});
    }

    private void accept(Section section) {
        Document document = new Document(id, text.title(), section.text(), null, null, null, List.of());
        sink.accept(
                new Part(document.withFingerprint(fingerprint), section.sentences(), parts, section.last(), parts > 0));
        parts++;
    }
}

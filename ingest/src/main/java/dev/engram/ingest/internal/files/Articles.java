package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.ingest.Format;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.extraction.Captions;
import dev.engram.ingest.internal.extraction.Html;
import dev.engram.ingest.internal.extraction.Office;
import dev.engram.ingest.internal.extraction.Pdf;
import dev.engram.ingest.internal.tables.Delimited;
import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Markdown;
import dev.engram.ingest.internal.text.Markup;
import dev.engram.ingest.internal.text.Section;
import dev.engram.ingest.internal.text.Speakers;
import dev.engram.ingest.io.Bytes;
import dev.engram.ingest.io.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** The formats that can be parsed only whole, and so have a limit on their size. */
final class Articles {
    private static final int HTML_MEBIBYTES = 32;

    private static final int MEBIBYTES = 256;

    private Articles() {}

    static boolean reads(Format format) {
        return switch (format) {
            case MARKDOWN, HTML, PDF, DOCX, CSV, TSV, XLSX, OFFICE, CAPTIONS -> true;
            case TEXT, JSONL, RECORDS, TRIPLES, MAIL, CHAT -> false;
        };
    }

    static boolean holdsTables(Format format) {
        return reads(format) && format != Format.PDF && format != Format.CAPTIONS;
    }

    /** Messages call the input by the name that is {@code shown}. */
    static Article read(Format format, Bytes input, String shown, Notation notation, IngestListener listener)
            throws IOException {
        Tabulation tables = tabulation(shown, notation, listener);
        return switch (format) {
            case MARKDOWN -> Markdown.read(text(input, shown, Articles::checkMarkdownLength), tables);
            case HTML -> spoken(Html.read(bytes(input, HTML_MEBIBYTES), tables));
            case PDF -> spoken(Pdf.read(bytes(input, MEBIBYTES), tables::notice));
            case DOCX, XLSX, OFFICE -> spoken(Office.read(bytes(input, MEBIBYTES), tables));
            case CSV, TSV -> Delimited.read(Markup.uncoloured(text(input, shown, SheetText::checkLength)), tables);
            case CAPTIONS -> Captions.read(text(input, shown, Captions::checkLength));
            case TEXT, JSONL, RECORDS, TRIPLES, MAIL, CHAT ->
                throw new IllegalArgumentException(format + " is read as it arrives");
        };
    }

    static Tabulation tabulation(String shown, Notation notation, IngestListener listener) {
        return new Tabulation(
                notation,
                doubt -> listener.doubt(shown + ": " + doubt + "."),
                notice -> listener.notice(shown + ": " + notice + "."));
    }

    private static Article spoken(Article article) {
        return new Article(
                article.title(), article.text(), Speakers.attribute(article.text(), article.sentences(), false));
    }

    private static String text(Bytes input, String shown, IntConsumer check) throws IOException {
        try (Reader text = input.text()) {
            return Lines.readWhole(text, shown, check);
        }
    }

    /** It is cut first, since a table's text may be longer than one {@link Document} holds. */
    static List<Part> parts(Article article, String id, @Nullable String fingerprint) {
        List<Part> parts = new ArrayList<>();
        for (Section section : Section.cut(article.text(), article.sentences())) {
            Document document = new Document(id, article.title(), section.text(), null, null, null, List.of());
            parts.add(new Part(
                    document.withFingerprint(fingerprint),
                    section.sentences(),
                    parts.size(),
                    section.last(),
                    !parts.isEmpty()));
        }
        return parts;
    }

    /** All that is left of a pipe, or refused as a file would be. */
    static Bytes whole(InputStream pipe) throws IOException {
        return Bytes.of(bytes(() -> CloseShieldInputStream.wrap(pipe), MEBIBYTES));
    }

    private static byte[] bytes(Bytes input, int mebibytes) throws IOException {
        byte[] bytes;
        try (InputStream open = input.open()) {
            bytes = open.readNBytes((mebibytes << 20) + 1);
        }
        if (bytes.length > mebibytes << 20) {
            throw new InvalidInputException("a file of this kind may have " + mebibytes + " MiB; cut it up");
        }
        return bytes;
    }

    private static void checkMarkdownLength(int characters) {
        if (characters > Limits.TEXT) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "Markdown may have %,d characters; cut it up, or read it with --format text",
                    Limits.TEXT));
        }
    }
}

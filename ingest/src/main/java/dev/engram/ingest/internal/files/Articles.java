package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.ingest.Format;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.extraction.Html;
import dev.engram.ingest.internal.extraction.Pdf;
import dev.engram.ingest.internal.extraction.Word;
import dev.engram.ingest.internal.extraction.Workbook;
import dev.engram.ingest.internal.tables.Delimited;
import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Markdown;
import dev.engram.ingest.internal.text.Section;
import dev.engram.ingest.io.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats that can be parsed only whole, and so have a limit on their size. */
final class Articles {
    private static final int HTML_MEBIBYTES = 32;
    private static final int WORKBOOK_MEBIBYTES = 64;
    private static final int MEBIBYTES = 256;

    private Articles() {}

    static boolean reads(Format format) {
        return switch (format) {
            case MARKDOWN, HTML, PDF, DOCX, CSV, TSV, XLSX -> true;
            case TEXT, JSONL, RECORDS, TRIPLES -> false;
        };
    }

    static boolean holdsTables(Format format) {
        return reads(format) && format != Format.PDF && format != Format.DOCX;
    }

    /** Messages call the input by the name that is {@code shown}. */
    static Article read(Format format, InputStream input, String shown, Notation notation, IngestListener listener)
            throws IOException {
        Tabulation tables = new Tabulation(notation, doubt -> listener.doubt(shown + ": " + doubt + "."));
        return switch (format) {
            case MARKDOWN -> Markdown.read(Lines.readWhole(input, shown, Articles::checkMarkdownLength), tables);
            case HTML -> Html.read(bytes(input, HTML_MEBIBYTES), tables);
            case PDF -> Pdf.read(bytes(input, MEBIBYTES), notice -> listener.notice(shown + ": " + notice + "."));
            case DOCX -> Word.read(bytes(input, MEBIBYTES));
            case CSV, TSV -> Delimited.read(Lines.readWhole(input, shown, SheetText::checkLength), tables);
            case XLSX -> Workbook.read(bytes(input, WORKBOOK_MEBIBYTES), tables);
            case TEXT, JSONL, RECORDS, TRIPLES -> throw new IllegalArgumentException(format + " is read as it arrives");
        };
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

    private static byte[] bytes(InputStream input, int mebibytes) throws IOException {
        byte[] bytes = input.readNBytes((mebibytes << 20) + 1);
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

package dev.engram.ingest.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.engram.ingest.Format;
import dev.engram.ingest.internal.files.FileKind.Known;
import dev.engram.ingest.internal.files.FileKind.PassedOver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a file's kind from its name and its first bytes. */
final class FileKinds {

    /** After these names a dot starts no extension, as in README.Debian. */
    private static final Pattern PACKAGE_DOCUMENT = Pattern.compile(
            "(?:README|NEWS|TODO|AUTHORS|THANKS|BUGS|FAQ|INSTALL|CHANGES|CHANGELOG|ChangeLog|COPYING|LICEN[CS]E|NOTICE"
                    + "|changelog(?=\\.Debian))[.-].*");

    private static final Pattern BUILD_FILE = Pattern.compile("(?i)(?:gnu)?makefile|(?:docker|jenkins|gem|rake)file");

    /** In random bytes one in ten is a control character that text has no use for. */
    private static final double BINARY_SHARE = 0.02;

    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x06\\x0E-\\x1A\\x1C-\\x1F]");
    private static final Pattern UTF_16_MARK = Pattern.compile("\\xFF\\xFE|\\xFE\\xFF");

    private FileKinds() {}

    /** Unless the user has named a format, the name of the file decides. */
    static FileKind of(Path file, @Nullable Format named) throws IOException {
        String name = FileInput.unpackedName(file);
        Format format = named == null ? byName(name) : named;
        if (name.startsWith("~$")) {
            return new PassedOver("it is Word's or Excel's lock on an open file");
        }
        if (format == null && extension(name).equals(".json")) {
            return new PassedOver(
                    "JSON is read as records with --format records and --entity-from, and as documents with --format jsonl");
        }
        if (format == null) {
            return new PassedOver("Engram reads text, Markdown, HTML, PDF, Word (.docx), Excel (.xlsx), CSV, TSV and"
                    + " JSON Lines files, or what --format names");
        }
        if (named == null && format == Format.CSV && TripleLines.hasHeader(FileInput.start(file))) {
            return new Known(Format.TRIPLES);
        }
        if (format != Format.TEXT && format != Format.MARKDOWN && format != Format.HTML) {
            return new Known(format);
        }
        String sample = new String(FileInput.firstBytes(file), ISO_8859_1);
        if (isBinary(sample)) {
            return new PassedOver("it is a binary file");
        }
        if (named == null
                && !name.contains(".")
                && (sample.startsWith("#!") || BUILD_FILE.matcher(name).matches())) {
            return new PassedOver("it is a program; --format text reads it");
        }
        boolean isTriples = named == null && List.of(".txt", ".text").contains(extension(name)) && holdsTriples(sample);
        return new Known(isTriples ? Format.TRIPLES : format);
    }

    private static @Nullable Format byName(String name) {
        return switch (extension(name)) {
            case "", ".txt", ".text", ".log", ".rst", ".adoc" -> Format.TEXT;
            case ".md", ".markdown" -> Format.MARKDOWN;
            case ".html", ".htm", ".xhtml" -> Format.HTML;
            case ".pdf" -> Format.PDF;
            case ".docx" -> Format.DOCX;
            case ".jsonl", ".ndjson" -> Format.JSONL;
            case ".csv", ".tsv" -> Format.CSV;
            case ".xlsx", ".xlsm" -> Format.XLSX;
            default -> PACKAGE_DOCUMENT.matcher(name).matches() ? Format.TEXT : null;
        };
    }

    private static String extension(String name) {
        return name.contains(".") ? name.substring(name.lastIndexOf('.')).toLowerCase(Locale.ROOT) : "";
    }

    /** UTF-16 is full of NULs, but is text that someone wants read: it is refused later, with a message that helps. */
    private static boolean isBinary(String sample) {
        return !UTF_16_MARK.matcher(sample).lookingAt()
                && CONTROL.matcher(sample).results().count() > BINARY_SHARE * sample.length();
    }

    /** Triples are published as .txt too. Most of the first lines decide, so that a malformed one does not. */
    private static boolean holdsTriples(String sample) {
        List<String> lines = sample.lines().filter(line -> !line.isBlank()).toList();
        return 2 * lines.stream().filter(TripleLines::startsWithBars).count() > lines.size();
    }
}

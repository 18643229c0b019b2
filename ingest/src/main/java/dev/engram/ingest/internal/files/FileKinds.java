package dev.engram.ingest.internal.files;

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
    private static final Pattern EDITORS = Pattern.compile("~\\$.*|.*~|#.*#");

    private FileKinds() {}

    /** Unless the user has named a format, the name of the file decides. */
    static FileKind of(Path file, @Nullable Format named) throws IOException {
        String name = FileInput.unpackedName(file);
        Format format = named == null ? byName(name) : named;
        if (EDITORS.matcher(name).matches() && (named == null || name.startsWith("~$"))) {
            return new PassedOver("it is an editor's lock or backup");
        }
        boolean isJson = extension(name).equals(".json");
        if (named == null && (isJson || format == Format.JSONL) && ChatFile.begins(FileInput.start(file))) {
            return new Known(Format.CHAT);
        }
        if (format == null && isJson) {
            return new PassedOver(
                    "it is no chat; Mem0's memories are read when their file is named, other JSON as records with --format records and --entity-from, and as documents with --format jsonl");
        }
        if (format == null) {
            return new PassedOver(
                    "Engram reads text, Markdown, HTML, PDF, office files, EPUB, CSV, mail, captions, chats and JSON Lines, or what --format names");
        }
        if (named == null && format == Format.CSV && TripleLines.hasHeader(FileInput.start(file))) {
            return new Known(Format.TRIPLES);
        }
        if (format != Format.TEXT && format != Format.MARKDOWN && format != Format.HTML) {
            return new Known(format);
        }
        String sample = FileInput.start(file);
        if (isBinary(sample)) {
            return new PassedOver("it is a binary file, or UTF-16 without a byte order mark");
        }
        if (named == null
                && !name.contains(".")
                && (sample.startsWith("#!") || BUILD_FILE.matcher(name).matches())) {
            return new PassedOver("it is a program; --format text reads it");
        }
        boolean isTriples = named == null && List.of(".txt", ".text").contains(extension(name)) && holdsTriples(sample);
        return new Known(isTriples ? Format.TRIPLES : format);
    }

    static @Nullable Format byName(String name) {
        return switch (extension(name)) {
            case "", ".txt", ".text", ".log", ".rst", ".adoc" -> Format.TEXT;
            case ".md", ".markdown" -> Format.MARKDOWN;
            case ".html", ".htm", ".xhtml" -> Format.HTML;
            case ".pdf" -> Format.PDF;
            case ".docx" -> Format.DOCX;
            case ".jsonl", ".ndjson" -> Format.JSONL;
            case ".csv", ".tsv" -> Format.CSV;
            case ".xlsx", ".xlsm" -> Format.XLSX;
            case ".doc",
                    ".docm",
                    ".dotx",
                    ".xls",
                    ".ppt",
                    ".pps",
                    ".pptx",
                    ".pptm",
                    ".ppsx",
                    ".odt",
                    ".ods",
                    ".odp",
                    ".rtf",
                    ".epub" -> Format.OFFICE;
            case ".vtt", ".srt" -> Format.CAPTIONS;
            case ".eml", ".mbox" -> Format.MAIL;
            default -> PACKAGE_DOCUMENT.matcher(name).matches() ? Format.TEXT : null;
        };
    }

    private static String extension(String name) {
        return name.contains(".") ? name.substring(name.lastIndexOf('.')).toLowerCase(Locale.ROOT) : "";
    }

    private static boolean isBinary(String sample) {
        return CONTROL.matcher(sample).results().count() > BINARY_SHARE * sample.length();
    }

    /** Triples are published as .txt too. Most of the first lines decide, so that a malformed one does not. */
    private static boolean holdsTriples(String sample) {
        List<String> lines = sample.lines().filter(line -> !line.isBlank()).toList();
        return 2 * lines.stream().filter(TripleLines::startsWithBars).count() > lines.size();
    }
}

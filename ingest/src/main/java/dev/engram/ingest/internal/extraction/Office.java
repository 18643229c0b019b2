package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.poi.EmptyFileException;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.DocumentEntry;
import org.apache.poi.poifs.filesystem.Entry;
import org.apache.poi.poifs.filesystem.NotOLE2FileException;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jsoup.nodes.Element;

/** Reads a file of an office program, or an EPUB, as what it is. Many programs export RTF or HTML under the name .doc or .xls. */
public final class Office {
    /** POI builds about so many bytes for each byte of an old file that is no picture. */
    private static final int OLD_BYTE = 12;

    private static final String PASSWORD = "this file is protected by a password; save a copy without one";

    private Office() {}

    public static Article read(byte[] file, Tabulation tabulation) {
        String start = new String(file, 0, Math.min(file.length, 1024), ISO_8859_1);
        try {
            if (start.startsWith("PK")) {
                return readArchive(file, tabulation);
            } else if (start.startsWith("{\\rtf")) {
                return Rtf.read(file, tabulation.allowance()).read(tabulation);
            } else if (start.matches("(?is).*<(?:html|table)\\b.*") && !start.contains("<Workbook")) {
                return Html.read(file, tabulation);
            }
            return readOld(file, tabulation);
        } catch (EncryptedDocumentException e) {
            throw new InvalidInputException(PASSWORD);
        } catch (OldFileFormatException e) {
            throw new InvalidInputException("this file is from Office 95 or before; open it and save it again");
        } catch (NotOLE2FileException | EmptyFileException e) {
            throw Damage.of(
                    "file of an office program", "its start is not that of one; if it is text or CSV, give --format");
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw Damage.of("file of an office program", e);
        }
    }

    private static Article readArchive(byte[] file, Tabulation tabulation) throws IOException {
        try (Zip zip = new Zip(file, tabulation.allowance())) {
            if (zip.has(Epub.CONTAINER)) {
                return Epub.read(zip).read(tabulation);
            }
            if (zip.has("content.xml")) {
                Element manifest = zip.tree("META-INF/manifest.xml");
                if (!Xml.all(manifest, "encryption-data").isEmpty()) {
                    throw new InvalidInputException(PASSWORD);
                }
                boolean isSheets = manifest.children().stream()
                        .anyMatch(entry -> Xml.attribute(entry, "full-path").equals("/")
                                && Xml.attribute(entry, "media-type").contains("spreadsheet"));
                return isSheets
                        ? OpenSheets.read(zip, tabulation)
                        : OpenDocument.read(zip).read(tabulation);
            }
            if (zip.has("encrypted-package")) {
                throw new InvalidInputException(PASSWORD);
            }
            String part = zip.related("", "officeDocument").stream()
                    .findFirst()
                    .orElseThrow(() -> new IOException("it has no document"));
            Element root = zip.tree(part);
            return switch (Xml.name(root)) {
                case "document" -> Word.read(zip, part, root, tabulation).read(tabulation);
                case "presentation" -> Slides.read(zip, part, root).read(tabulation);
                case "workbook" -> Workbook.read(zip, part, root, tabulation);
                default -> throw new IOException("it holds no text, slides or sheets");
            };
        }
    }

    private static Article readOld(byte[] file, Tabulation tabulation) throws IOException {
        try (POIFSFileSystem parts = new POIFSFileSystem(new ByteArrayInputStream(file))) {
            DirectoryNode root = parts.getRoot();
            for (Entry entry : root) {
                long size = entry instanceof DocumentEntry stream ? stream.getSize() : 0;
                tabulation.allowance().spend((entry.getName().matches("Data|Pictures") ? 4 : OLD_BYTE) * size);
            }
            if (root.hasEntryCaseInsensitive("EncryptedPackage")) {
                throw new InvalidInputException(PASSWORD);
            } else if (root.hasEntryCaseInsensitive("WordDocument")) {
                return OldWord.read(new HWPFDocument(root)).read(tabulation);
            } else if (root.hasEntryCaseInsensitive("PowerPoint Document")) {
                return OldSlides.read(new HSLFSlideShow(root)).read(tabulation);
            }
            return OldWorkbook.read(new HSSFWorkbook(root, false), tabulation);
        }
    }
}

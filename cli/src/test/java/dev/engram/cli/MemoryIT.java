package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.poi.ooxml.POIXMLDocument;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.junit.jupiter.api.Test;

/** Small files that would fill the heap, and a heap that is full all the same. */
class MemoryIT extends EndToEnd {
    @Test
    void eachReaderRefusesAFileByWhatItWouldBuild() throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        Map<String, byte[]> files = Map.of(
                "paragraphs.docx", word("<w:p/>".repeat(1_200_000)),
                "rows.xlsx", workbook("<sheetData/>", "<sheetData>" + "<row/>".repeat(4_000_000) + "</sheetData>"),
                "styles.xlsx", workbook("</fonts>", "</fonts><cellXfs>" + "<xf/>".repeat(3_000_000) + "</cellXfs>"),
                "operands.pdf", pdf("[]".repeat(20_000_000), "", false),
                "states.pdf", pdf("q ".repeat(1_900_000), "", false),
                "glyphs.pdf", pdf("BT /F 9 Tf (" + "a".repeat(3_000_000) + ") Tj ET", "", false),
                "encrypted-form.pdf", pdf("/X Do", "[]".repeat(20_000_000), true));
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.write(in.resolve(file.getKey()), file.getValue());
        }
        String unclosed =
                IntStream.range(0, 30).mapToObj(i -> "<b a=" + i + " b c d>").collect(Collectors.joining());
        Map<String, String> texts = Map.of(
                "formatting.html", "<p>" + unclosed + "<p>a".repeat(300_000),
                "spans.html",
                        "<table><tr><th colspan=250 rowspan=9999>" + "a".repeat(60_000) + "<td>b"
                                + "<tr><td>1<td>2".repeat(9000),
                "table.md", "|a".repeat(250) + "|\n" + "|-".repeat(250) + "|\n" + "|a|\n".repeat(100_000),
                "lines.csv", "a,b\n" + "\n".repeat(7_000_000));
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Files.writeString(in.resolve(text.getKey()), text.getValue());
        }
        Files.write(in.resolve("z.docx"), word("<w:p><w:r><w:t>Mary went to the garden.</w:t></w:r></w:p>"));

        Launcher.Result result = engram.under("env", "JDK_JAVA_OPTIONS=-Xmx256m -XX:+ExitOnOutOfMemoryError")
                .run("ingest", "--model", "stories", "in");

        assertThat(result.status()).as(result.out() + result.err()).isEqualTo(1);
        assertThat(result.err().lines().filter(line -> line.contains("reading it would take over")))
                .as(result.err())
                .hasSize(files.size() + texts.size());
        assertThat(result.out()).startsWith("Stored 1 document");
    }

    @Test
    void aProcessThatStaysEndsWhenItsHeapIsFull() throws Exception {
        engram.write("message", "[" + "{},".repeat(5_000_000) + "{}]\n");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of("src", "release", "bin", "engram")
                                .toAbsolutePath()
                                .toString(),
                        "mcp")
                .directory(folder.toFile())
                .redirectInput(folder.resolve("message").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment()
                .putAll(Map.of(
                        "ENGRAM_APP",
                                Path.of(System.getProperty("engram.jar"))
                                        .getParent()
                                        .toString(),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "JAVA_OPTS", "-Xmx96m -Djava.io.tmpdir=" + folder));

        Process process = builder.start();

        assertThat(process.getInputStream().readAllBytes()).isEmpty();
        assertThat(process.waitFor()).isEqualTo(3);
        assertThat(folder.resolve("err")).content().contains("OutOfMemoryError");
    }

    private static byte[] word(String body) throws IOException {
        XWPFDocument document = new XWPFDocument();
        document.createParagraph();
        return replaced(document, "<w:p/>", body);
    }

    private static byte[] workbook(String markup, String replacement) throws IOException {
        XSSFWorkbook workbook = new XSSFWorkbook();
        workbook.createSheet();
        return replaced(workbook, markup, replacement);
    }

    private static byte[] replaced(POIXMLDocument document, String markup, String replacement) throws IOException {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        try (document) {
            document.write(saved);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ZipInputStream from = new ZipInputStream(new ByteArrayInputStream(saved.toByteArray()));
                ZipOutputStream to = new ZipOutputStream(file)) {

            for (ZipEntry entry = from.getNextEntry(); entry != null; entry = from.getNextEntry()) {
                to.putNextEntry(new ZipEntry(entry.getName()));
                to.write(new String(from.readAllBytes(), UTF_8)
                        .replace(markup, replacement)
                        .getBytes(UTF_8));
            }
        }
        return file.toByteArray();
    }

    /** The page can use the font F and the form X. */
    private static byte[] pdf(String content, String form, boolean encrypted) throws IOException {
        try (PDDocument document = new PDDocument()) {
            PDPage page = new PDPage();
            page.setContents(stream(document, content));
            page.setResources(new PDResources());
            page.getResources().put(COSName.F, new PDType1Font(Standard14Fonts.FontName.HELVETICA));
            page.getResources().put(COSName.getPDFName("X"), new PDFormXObject(stream(document, form)));
            document.addPage(page);
            if (encrypted) {
                document.protect(new StandardProtectionPolicy("owner", "", new AccessPermission()));
            }
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            document.save(file);
            return file.toByteArray();
        }
    }

    private static PDStream stream(PDDocument document, String content) throws IOException {
        return new PDStream(document, new ByteArrayInputStream(content.getBytes(UTF_8)), COSName.FLATE_DECODE);
    }
}

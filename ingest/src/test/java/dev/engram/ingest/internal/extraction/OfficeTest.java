package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Shown;
import java.awt.Rectangle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.sl.usermodel.Placeholder;
import org.apache.poi.sl.usermodel.Slide;
import org.apache.poi.sl.usermodel.SlideShow;
import org.apache.poi.sl.usermodel.TableShape;
import org.apache.poi.sl.usermodel.TextBox;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OfficeTest {
    private static final String STRICT = "http://purl.oclc.org/ooxml/officeDocument/relationships/";

    private final List<String> notices = new ArrayList<>();

    /** LibreOffice saved the .doc from the .rtf. */
    @ParameterizedTest
    @ValueSource(strings = {"lease.rtf", "lease.doc"})
    void anOlderTextIsReadAsItIsShown(String name) throws IOException {
        Article article = read(getClass().getResourceAsStream(name).readAllBytes());

        assertThat(Shown.of(article))
                .containsExactly(
                        "(Lease)",
                        "Lease > The café pays 400 euros to Иван.",
                        "Lease > It has 40 m², says Zoë Hart.",
                        "Lease > (Room | Rent)",
                        "Lease > (Hall | 10)",
                        "Lease > (Hall | 20)",
                        "Lease > Bo signs it.",
                        "(Notes)",
                        "Notes > It is due in May.");
        assertThat(rows(article)).containsExactly("Room|Rent", "Hall|10", "Hall|20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lease.rtf", "lease.doc"})
    void oneThatIsCutShortIsRefused(String name) throws IOException {
        byte[] whole = getClass().getResourceAsStream(name).readAllBytes();

        assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length / 2))).hasMessageContaining("damaged");
    }

    @Test
    void strictWordWithRepeatingRowsAndAThousandPictures() throws IOException {
        Map<String, String> parts =
                new HashMap<>(Map.of("_rels/.rels", links("officeDocument", "w/d.xml"), "w/d.xml", """
                <s:document xmlns:s="http://purl.oclc.org/ooxml/wordprocessingml/main"><s:body><s:tbl>
                <s:tr><s:tc><s:p><s:r><s:t>Boat</s:t></s:r></s:p></s:tc><s:tc><s:p><s:r><s:t>Crew</s:t></s:r></s:p></s:tc></s:tr>
                <s:sdt><s:sdtContent><s:tr><s:tc><s:p><s:r><s:t>Tern</s:t><s:br/><s:t>2</s:t></s:r></s:p></s:tc><s:tc><s:p><s:r><s:t>4</s:t></s:r></s:p></s:tc></s:tr></s:sdtContent></s:sdt>
                <s:tr><s:trPr><s:del/></s:trPr><s:tc><s:p><s:r><s:t>Sunk</s:t></s:r></s:p></s:tc></s:tr>
                </s:tbl></s:body></s:document>"""));
        IntStream.rangeClosed(0, 1000).forEach(i -> parts.put("w/media/" + i + ".png", ""));

        assertThat(rows(read(zip(parts)))).containsExactly("Boat|Crew", "Tern 2|4");
    }

    static Stream<SlideShow<?, ?>> shows() {
        return Stream.of(new XMLSlideShow(), new HSLFSlideShow());
    }

    @ParameterizedTest
    @MethodSource("shows")
    void slidesHaveTheirTitlesNumbersAndTablesUnlessTheyAreHidden(SlideShow<?, ?> show) throws IOException {
        Slide<?, ?> first = show.createSlide();
        box(first, "Sales rose.");
        box(first, "Outlook").setPlaceholder(Placeholder.TITLE);
        Slide<?, ?> hidden = show.createSlide();
        box(hidden, "Sales fell.");
        hidden.setHidden(true);
        TableShape<?, ?> table = show.createSlide().createTable(2, 2);
        List<String> cells = List.of("City", "Shops", "Graz", "7");
        IntStream.range(0, 4).forEach(i -> table.getCell(i / 2, i % 2).setText(cells.get(i)));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        show.write(file);

        Article article = read(file.toByteArray());

        assertThat(Shown.of(article))
                .containsExactly("(Outlook)", "Outlook > Sales rose.", "(City | Shops)", "(Graz | 7)");
        assertThat(article.sentences())
                .map(span -> span.attribution().location())
                .containsExactly("slide 1", "slide 1", "slide 3", "slide 3");
        assertThat(rows(article)).containsExactly("City|Shops", "Graz|7");
    }

    @Test
    void anOpenDocumentTextHasNothingDeletedOrHiddenAndItsNotesAtTheEnd() throws IOException {
        Article article = read(openDocument("text", """
                <o:automatic-styles><s:style s:name="H"><s:text-properties t:display="none"/></s:style></o:automatic-styles>
                <o:body><o:text><t:tracked-changes><t:deletion><t:p>Gone.</t:p></t:deletion></t:tracked-changes>
                <t:h t:outline-level="1">Fees</t:h>
                <t:p>It is<t:s/>40<t:note><t:note-citation>2</t:note-citation><t:note-body><t:p>Net.</t:p></t:note-body></t:note><t:span t:style-name="H">9</t:span> euros.<o:annotation><t:p>Sure?</t:p></o:annotation></t:p>
                </o:text></o:body>"""));

        assertThat(Shown.of(article)).containsExactly("(Fees)", "Fees > It is 40 euros.", "(Notes)", "Notes > Net.");
    }

    @Test
    void anOpenDocumentSheetGivesItsStoredValuesAndRepeats() throws IOException {
        Article article = read(openDocument("spreadsheet", """
                <o:body><o:spreadsheet><t:table t:name="Fees">
                <t:table-row><t:table-cell><t:p>Day</t:p></t:table-cell><t:table-cell><t:p>Low</t:p></t:table-cell><t:table-cell><t:p>High</t:p></t:table-cell></t:table-row>
                <t:table-row t:number-rows-repeated="2"><t:table-cell o:value-type="date" o:date-value="2026-03-04"><t:p>4/3</t:p></t:table-cell>
                <t:table-cell t:number-columns-repeated="2" o:value-type="float" o:value="2.125"><t:p>2,1</t:p></t:table-cell></t:table-row>
                <t:table-row t:number-rows-repeated="1048000"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>
                </t:table></o:spreadsheet></o:body>"""));

        assertThat(rows(article)).containsExactly("Day|Low|High", "2026-03-04|2.125|2.125", "2026-03-04|2.125|2.125");
        assertThat(article.sentences())
                .allMatch(span -> span.attribution().location().equals("sheet Fees"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            d "de" mmmm "de" yyyy      | 2025-03-04
            yyyy"年"m"月"d"日"          | 2025-03-04
            [$-x-sysdate]dddd, mmmm dd | 2025-03-04
            0.0 "days"                 | 45720
            [Red]#,##0                 | 45720
            [$¥-411]#,##0              | ¥45720
            #,##0 [$CHF]               | 45720 CHF
            000000                     | 045720
            """)
    void aNumbersFormatSaysWhatItIsInBothKindsOfWorkbook(String format, String value) throws IOException {
        for (org.apache.poi.ss.usermodel.Workbook book : List.of(new XSSFWorkbook(), new HSSFWorkbook())) {
            Sheet sheet = book.createSheet();
            sheet.createRow(0).createCell(0).setCellValue("Value");
            Cell cell = sheet.createRow(1).createCell(0);
            cell.setCellValue(45720);
            cell.setCellStyle(book.createCellStyle());
            cell.getCellStyle().setDataFormat(book.createDataFormat().getFormat(format));

            assertThat(rows(read(bytes(book)))).containsExactly("Value", value);
        }
    }

    @Test
    void aFormulaWithoutItsValueIsNamedAndATextIsNeverAnError() throws IOException {
        XSSFWorkbook book = new XSSFWorkbook();
        Sheet sheet = book.createSheet("Log");
        Row header = sheet.createRow(0);
        header.createCell(0).setCellValue("Message");
        header.createCell(1).setCellValue("Count");
        sheet.createRow(1).createCell(0).setCellValue("ERROR: no paper");
        sheet.getRow(1).createCell(1).setCellFormula("1+2");

        assertThat(rows(read(bytes(book)))).containsExactly("Message|Count", "ERROR: no paper|");
        assertThat(notices).singleElement().asString().contains("B2", "\"Log\"");
    }

    @Test
    void aBookIsReadInTheOrderOfItsSpine() throws IOException {
        Article article = read(zip(Map.of(
                "META-INF/container.xml", "<container><rootfile full-path='b/book.opf'/></container>",
                "b/book.opf",
                        "<package><title>Tides</title><item id='1' href='a.xhtml' media-type='application/xhtml+xml'/><item id='2' href='z%20z.xhtml' media-type='application/xhtml+xml'/><itemref idref='2'/><itemref idref='1'/></package>",
                "b/a.xhtml", "<html><body><p>It ebbs.</p></body></html>",
                "b/z z.xhtml", "<html><head><title/></head><body><a href='#'/><p>It floods.</p></body></html>")));

        assertThat(article.title()).isEqualTo("Tides");
        assertThat(Shown.of(article)).containsExactly("It floods.", "It ebbs.");
    }

    @Test
    void aPageThatIsCalledAWorkbookIsReadAsWhatItIs() {
        assertThat(rows(read("<table><tr><td>City<td>Shops<tr><td>Graz<td>7</table>".getBytes(UTF_8))))
                .containsExactly("City|Shops", "Graz|7");
    }

    private static TextBox<?, ?> box(Slide<?, ?> slide, String text) {
        TextBox<?, ?> box = slide.createTextBox();
        box.setText(text);
        box.setAnchor(new Rectangle(10, 10, 100, 20));
        return box;
    }

    private static String links(String kind, String target) {
        return "<Relationships><Relationship Id='1' Type='" + STRICT + kind + "' Target='" + target
                + "'/></Relationships>";
    }

    private static byte[] openDocument(String kind, String content) throws IOException {
        return zip(Map.of(
                "META-INF/manifest.xml",
                        "<manifest><file-entry full-path='/' media-type='application/vnd.oasis.opendocument." + kind
                                + "'/></manifest>",
                "content.xml",
                        "<o:document-content xmlns:o='o' xmlns:t='t' xmlns:s='s'>" + content
                                + "</o:document-content>"));
    }

    private static byte[] zip(Map<String, String> parts) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(file)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file.toByteArray();
    }

    private static byte[] bytes(org.apache.poi.ss.usermodel.Workbook book) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        book.write(file);
        return file.toByteArray();
    }

    private static List<String> rows(Article article) {
        return article.sentences().stream()
                .filter(span -> span.row() != null)
                .map(span -> String.join("|", span.row().cells()))
                .toList();
    }

    private Article read(byte[] file) {
        return Office.read(file, new Tabulation(Notation.UNSTATED, notices::add, notices::add));
    }
}

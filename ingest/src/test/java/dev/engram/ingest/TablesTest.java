package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.Limits;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Evidence;
import dev.engram.machine.Model;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as people save them. */
class TablesTest {
    private static final String CLEAN = """
            City,Opened,Revenue,Margin
            Oslo,2025-03-04,15400.5,12.5
            Lyon,2025-01-15,-980.25,8
            Accra,2025-11-02,1250000,3.25
            """;

    private static final String UNDECIDED = "Task,Due\nPaint,03/04/2025\nWire,05/02/2025\n";
    private static final String LAST_DUE = "(argmax v0 Due) (hop v1 Task)";

    @TempDir
    static Path store;

    private static Model model;
    private static Engram engram;

    @TempDir
    Path folder;

    private final String space = UUID.randomUUID().toString();
    private final List<String> messages = new ArrayList<>();

    @BeforeAll
    static void open() {
        model = Model.load("stories");
        engram = Engram.openOrCreate(store, model);
    }

    @AfterAll
    static void close() {
        engram.close();
        model.close();
    }

    static Stream<Arguments> sheets() {
        return Stream.of(
                Arguments.of("t.csv", CLEAN),
                Arguments.of("t.tsv", CLEAN.replace(',', '\t')),
                Arguments.of("t.csv", "```csv\n" + CLEAN + "```\n"),
                Arguments.of("t.csv", "Sales,printed,2025-12-01\n" + CLEAN),
                Arguments.of("t.csv", CLEAN + "Total,,1264420.25,\n"),
                Arguments.of("t.csv", "Place,,Money,Share\n" + CLEAN),
                Arguments.of("t.csv", CLEAN.replace("Margin\n", "Margin\n,,EUR,%\n")),
                Arguments.of("t.csv", CLEAN.replace("15400.5", "１５４００．５").replace("1250000", "1.25E6")),
                Arguments.of("t.csv", """
                        \uFEFFSales by city;;;\r
                        ;;;\r
                        City;Opened;Revenue;Margin\r
                        Oslo;04.03.2025;15.400,50 €;12,5 %\r
                        ;;;\r
                        Lyon;15.01.2025;-980,25 €;8 %\r
                        Accra;02.11.2025;1.250.000 €;3,25 %\r
                        \r
                        Source: the ledger;;;\r
                        """),
                Arguments.of("t.csv", """
                        ,City,Opened,Revenue,Margin
                        ,Oslo,3/4/25,"$15,400.50",12.5%
                        ,Lyon,1/15/25,($980.25),8%
                        ,City,Opened,Revenue,Margin
                        ,Accra,11/2/25,"$1,250,000",3.25%
                        """),
                Arguments.of("t.csv", """
                        sep=;
                        City;Opened;Revenue;Margin
                        Oslo;4 March 2025;CHF 15'400.50;12.5
                        Lyon;Jan 15, 2025;CHF -980.25;8
                        Accra;02-Nov-25;CHF 1'250'000;3.25
                        """),
                Arguments.of("t.md", """
                        # Sales

                        Mary went to the garden.

                        | City | Opened | Revenue | Margin |
                        |---|---|--:|--:|
                        | **Oslo** | 2025-03-04 | 15,400.50 | 12.5 |
                        | [Lyon](x) | 2025/01/15 | -980.25 | 8 |
                        | Accra | 2025-11-02 | `1250000` | 3.25 |
                        """),
                Arguments.of("t.md", "Before.\n\n" + html() + "\n\nAfter.\n"),
                Arguments.of("t.html", "<h1>Sales</h1><p>Mary went to the garden.</p>" + html()),
                Arguments.of("t.jsonl", """
                        {"id": "t", "table": [["City", "Opened", "Revenue", "Margin"], ["Oslo", "2025-03-04", 15400.5, 12.5], \
                        ["Lyon", "2025-01-15", -980.25, 8], ["Accra", "2025-11-02", 1.25e6, 3.25]]}
                        """),
                Arguments.of("t.jsonl", """
                        {"id": "t", "text": "Sales were good.", "table": [\
                        {"City": "Oslo", "Opened": "2025-03-04", "Revenue": 15400.5, "Margin": 12.5}, \
                        {"Margin": 8, "City": "Lyon", "Opened": "2025-01-15", "Revenue": -980.25}, \
                        {"City": "Accra", "Opened": "2025-11-02", "Revenue": 1250000, "Margin": 3.25, "Note": null}]}
                        """));
    }

    @ParameterizedTest
    @MethodSource("sheets")
    void everyFormGivesTheSameAnswers(String name, String content) throws IOException {
        Files.writeString(folder.resolve(name), content);

        ingest(Notation.UNSTATED);

        assertIsClean("t");
    }

    @Test
    void aWorkbookGivesItsValuesWhateverTheirFormatsAndEachVisibleSheetIsATable() throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook()) {
            sheet(book, "Cover", List.of("Prepared for the board"));
            Sheet sales = sheet(
                    book,
                    "Sales",
                    List.of("Sales by city"),
                    List.of(),
                    List.of("City", "Opened", "Revenue", "Margin"),
                    List.of("Oslo", LocalDate.of(2025, 3, 4), 15400.5, 0.125),
                    List.of("Lyon", LocalDate.of(2025, 1, 15), -980.25, 0.08),
                    List.of("Accra", LocalDate.of(2025, 11, 2), 1250000.0, 0.0325));
            sales.addMergedRegion(CellRangeAddress.valueOf("A1:D1"));
            List<String> formats = List.of("@", "m/d/yy", "\"$\"#,##0_);(\"$\"#,##0)", "0%");
            for (int row = 3; row < 6; row++) {
                for (Cell cell : sales.getRow(row)) {
                    CellStyle style = book.createCellStyle();
                    style.setDataFormat(book.createDataFormat().getFormat(formats.get(cell.getColumnIndex())));
                    cell.setCellStyle(style);
                }
            }
            sales.getRow(5).getCell(2).setCellFormula("1000*1250");
            sheet(book, "Secret", List.of("Name", "Pay"), List.of("Ann", 1.0));
            book.setSheetHidden(2, true);
            Sheet merged = sheet(
                    book,
                    "Weights",
                    List.of("Team", "Weight"),
                    List.of("", "2024", "2025"),
                    List.of("Red", 1.234, 2.0),
                    List.of("", 2.125, 3.0));
            Stream.of("A1:A2", "B1:C1", "A3:A4").map(CellRangeAddress::valueOf).forEach(merged::addMergedRegion);
            try (OutputStream file = Files.newOutputStream(folder.resolve("t.xlsx"))) {
                book.write(file);
            }
        }

        ingest(new Notation(null, Notation.Decimal.COMMA));

        assertIsClean("t.xlsx");
        assertThat(run("t.xlsx#weights", "(filter v0 Team \"Red\") (sum v1 \"Weight 2024\")"))
                .containsExactly("3.359");
        assertThat(run("t.xlsx#2", "(count v0)")).containsExactly("2");
        assertThatThrownBy(() -> run("t.xlsx#Secret", "")).hasMessageContaining("There is no table");
    }

    @Test
    void aWorkbooksRowOfGroupNamesIsPartOfItsHeader() throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook();
                OutputStream file = Files.newOutputStream(folder.resolve("t.xlsx"))) {
            sheet(book, "Groups", List.of("Club", "Goals"), List.of("Name", "For", "Against"), List.of("Red", 3.0, 1.0))
                    .addMergedRegion(CellRangeAddress.valueOf("B1:C1"));
            sheet(book, "Wide", List.of("Age", "Name"), List.of(30.0, "Ann", "Lee"), List.of(40.0, "Bo", "Wu"))
                    .addMergedRegion(CellRangeAddress.valueOf("B1:C1"));
            book.write(file);
        }
        ingest(Notation.UNSTATED);

        assertThat(run("t.xlsx#Groups", "(hop v0 \"Goals Against\")")).containsExactly("1");
        assertThat(run("t.xlsx#Wide", "(count v0)")).containsExactly("2");
    }

    @Test
    void aLinkWhoseTargetIsMissingIsNamedAsThat() throws IOException {
        Files.createSymbolicLink(folder.resolve("t.csv"), folder.resolve("gone.csv"));
        ingest(Notation.UNSTATED);

        assertThat(messages).singleElement().asString().contains("t.csv: it is a link whose target is missing");
    }

    @Test
    void anHtmlCellStandsInEachRowAndColumnThatItSpans() throws IOException {
        Files.writeString(folder.resolve("t.html"), """
                <table><tr><th rowspan=2>Team<th colspan=2>Goals<tr><th>For<th>Against
                <tr><td rowspan=2>Red<td>3<td>1<tr><td colspan=2>2<tr><td>Blue<td>9<td>9</table>
                """);

        ingest(Notation.UNSTATED);

        assertThat(run("t", "(filter v0 Team \"Red\") (sum v1 \"Goals Against\")"))
                .containsExactly("3");
    }

    @Test
    void evidenceNamesEachCellAndShowsItsRowAsItWasWritten() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "Title\n\nCity;Revenue\nOslo;1,5\n\nLyon;2.000,5\n");
        String id = folder.getFileName() + "/t.csv";

        ingest(Notation.UNSTATED);

        List<Evidence> evidence = engram.run(
                        space, "(table \"t\") (argmax v0 Revenue) (hop v1 City)", AskOptions.DEFAULT)
                .answers()
                .get(0)
                .evidence();
        assertThat(evidence)
                .map(Evidence::cell)
                .containsExactly(new Evidence.Cell(id, 2, "Revenue"), new Evidence.Cell(id, 2, "City"));
        assertThat(evidence.get(0).fact()).containsExactly(id + " row 2", "Revenue", "2000.5");
        assertThat(Asking.text(engram, space, id)
                        .substring(evidence.get(0).start(), evidence.get(0).end()))
                .isEqualTo("Lyon | 2.000,5");
    }

    @Test
    void theCommasOfASingleColumnOfNumbersAreDecimal() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "Amount\n1,5\n3,25\n2\n");

        ingest(Notation.UNSTATED);

        assertThat(run("t", "(sum v0 Amount)")).containsExactly("6.75");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Part,Cost\nOar,40\nRope,2\n\nStaff\nName,Phone\nIda,5550101\nBo,5550102\nAl,5550103\n",
                "Part,Cost,,Name,Phone\nOar,40,,Ida,5550101\nRope,2,,Bo,5550102\n,,,Al,5550103\n"
            })
    void twoTablesOnASheetStayApart(String sheet) throws IOException {
        Files.writeString(folder.resolve("t.csv"), sheet);

        ingest(Notation.UNSTATED);

        assertThat(run("t", "(sum v0 Cost)")).containsExactly("42");
        assertThat(run("t", "(count v0)")).containsExactly("2");
        assertThat(run("t.csv#2", "(hop v0 Name)")).containsExactly("Ida", "Bo", "Al");
    }

    @Test
    void aTableWithoutAHeaderKeepsItsFirstRowAndYearsAreAHeader() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "Oar,40\nRope,2\nMast,100\n");
        Files.writeString(folder.resolve("u.csv"), "Part,2025\nOar,40\nRope,2\n");

        ingest(Notation.UNSTATED);

        assertThat(run("t", "(sum v0 \"Column 2\")")).containsExactly("142");
        assertThat(run("u", "(sum v0 \"2025\")")).containsExactly("42");
        assertThat(messages).singleElement().asString().contains("t.csv", "no header");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Part,Cost\nOar,¥1000\nMast,$900\nRope,$40\n",
                "Part,Cost\nOar,1000 g\nMast,900 kg\nRope,40 kg\n",
                "Part,Cost,Currency\nOar,1000,JPY\nMast,900,USD\nRope,40,USD\n"
            })
    void amountsInDifferentUnitsAreNotComparedOrAdded(String sheet) throws IOException {
        Files.writeString(folder.resolve("t.csv"), sheet);

        ingest(Notation.UNSTATED);

        assertThatThrownBy(() -> run("t", "(argmax v0 Cost)")).hasMessageContaining("not converted");
        assertThatThrownBy(() -> run("t", "(sum v0 Cost)")).hasMessageContaining("not converted");
        assertThat(run("t", "(filter v0 Part \"Oar\") (except v0 v1) (sum v2 Cost)"))
                .containsExactly("940");
    }

    @Test
    void aTotalAboveItsRowsIsNotCounted() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "Part,Cost\nTotal,47\nOar,40\nRope,2\nPin,5\n");

        ingest(Notation.UNSTATED);

        assertThat(run("t", "(sum v0 Cost)")).containsExactly("47");
    }

    @Test
    void aFailedFormulaIsABlankAndNotAZero() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "City,Margin\nOslo,#DIV/0!\nLyon,4\nAccra,8\n");

        ingest(Notation.UNSTATED);

        assertThat(run("t", "(average v0 Margin)")).containsExactly("6");
    }

    @Test
    void ambiguousDatesAreNamedAndTheFlagRereadsOnlyTheFilesThatItSettles() throws IOException {
        Files.writeString(folder.resolve("t.csv"), UNDECIDED);
        Files.writeString(folder.resolve("clean.csv"), CLEAN);
        Files.writeString(folder.resolve("notes.md"), "Mary went to the garden.\n");

        ingest(Notation.UNSTATED);

        assertThat(messages).singleElement().asString().contains("t.csv", "\"Due\"", "03/04/2025", "--dates dmy");
        assertThat(run("t", "(filter v0 Task \"Wire\") (hop v1 Due)")).containsExactly("05/02/2025");
        assertThatThrownBy(() -> run("t", LAST_DUE)).hasMessageContaining("--dates dmy");

        assertThat(ingest(new Notation(Notation.Dates.DMY, null)).unchanged()).isEqualTo(2);
        assertThat(run("t", LAST_DUE)).containsExactly("Paint");
        assertThat(ingest(new Notation(Notation.Dates.MDY, null)).unchanged()).isEqualTo(2);
        assertThat(run("t", LAST_DUE)).containsExactly("Wire");
        assertThat(ingest(new Notation(Notation.Dates.MDY, null)).unchanged()).isEqualTo(3);
        assertThat(messages).hasSize(1);
    }

    @Test
    void ambiguousNumbersAreNamedAndTheFlagSettlesThem() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "City;Units\nOslo;1.200\nLyon;3.450\n");

        ingest(Notation.UNSTATED);
        ingest(new Notation(null, Notation.Decimal.COMMA));

        assertThat(messages).singleElement().asString().contains("\"Units\"", "1.200", "--decimal comma");
        assertThat(run("t", "(sum v0 Units)")).containsExactly("4650");
    }

    @Test
    void aColumnThatShowsItsOrderSettlesTheOthers() throws IOException {
        Files.writeString(
                folder.resolve("t.csv"), "Task,Begun,Due\nPaint,25/01/2025,03/04/2025\nWire,01/01/2025,05/02/2025\n");

        ingest(Notation.UNSTATED);

        assertThat(messages).isEmpty();
        assertThat(run("t", LAST_DUE)).containsExactly("Paint");
    }

    static Stream<Arguments> badSheets() {
        return Stream.of(
                Arguments.of("", "the table is empty"),
                Arguments.of("City,Note\nOslo,\"cut sho", "a quote that opens in row 2 is never closed"),
                Arguments.of("c,".repeat(Limits.COLUMNS) + "c\n", "a table may have 256 columns"),
                Arguments.of("City,Note\nOslo," + "x".repeat(Limits.SYMBOL + 1), "A cell"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badSheets")
    void aFileThatCannotBeReadIsNamedAndLeavesItsLastVersion(String content, String cause) throws IOException {
        Files.writeString(folder.resolve("t.csv"), CLEAN);
        ingest(Notation.UNSTATED);
        Files.writeString(folder.resolve("t.csv"), content);

        assertThat(ingest(Notation.UNSTATED).problems()).isOne();

        assertThat(messages.remove(0)).contains("t.csv: ", cause);
        assertIsClean("t");
    }

    @Test
    void aTableFieldThatOnlyNamesATableIsPassedOver() {
        assertThat(DocumentJson.parse("{\"text\": \"Mary left.\", \"table\": \"notes\"}", "a", UnknownFields.IGNORED))
                .isEqualTo(Document.of("a", "Mary left."));
    }

    private void assertIsClean(String table) {
        assertThat(messages).isEmpty();
        assertThat(run(table, "(hop v0 City)")).containsExactly("Oslo", "Lyon", "Accra");
        assertThat(run(table, "(count v0)")).containsExactly("3");
        assertThat(run(table, "(sum v0 Revenue)")).containsExactly("1264420.25");
        assertThat(run(table, "(sum v0 Margin)")).containsExactly("23.75");
        assertThat(run(table, "(first v0) (argmin v0 Opened) (diff v1 v2 Opened)"))
                .containsExactly("48");
        assertThat(run(table, "(filter v0 Opened \"2 November 2025\") (hop v1 City)"))
                .containsExactly("Accra");
    }

    private List<String> run(String table, String steps) {
        return Asking.ofTable(engram, space, table, steps);
    }

    private IngestReport ingest(Notation notation) {
        return engram.ingest(space, List.of(new Source.Stored(folder, null, notation)), false, new IngestListener() {
            @Override
            public void problem(String message) {
                messages.add(message);
            }

            @Override
            public void notice(String message) {
                messages.add(message);
            }
        });
    }

    private static String html() {
        return CLEAN.lines()
                .map(row -> "<tr><td>" + row.replace(",", "</td><td>") + "</td></tr>\n")
                .collect(Collectors.joining("", "<table><caption>By city</caption>\n", "</table>"));
    }

    private static Sheet sheet(XSSFWorkbook book, String name, List<?>... rows) {
        Sheet sheet = book.createSheet(name);
        for (List<?> values : rows) {
            Row row = sheet.createRow(sheet.getLastRowNum() + 1);
            for (Object value : values) {
                Cell cell = row.createCell(row.getPhysicalNumberOfCells());
                if (value instanceof Double number) {
                    cell.setCellValue(number);
                } else if (value instanceof LocalDate date) {
                    cell.setCellValue(date);
                } else {
                    cell.setCellValue((String) value);
                }
            }
        }
        return sheet;
    }
}

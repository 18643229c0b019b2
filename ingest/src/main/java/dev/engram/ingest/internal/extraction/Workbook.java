package dev.engram.ingest.internal.extraction;

import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.facts.Limits;
import dev.engram.ingest.internal.tables.Dialect;
import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.ooxml.POIXMLTypeLoader;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.Styles;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.apache.xmlbeans.XmlException;
import org.jspecify.annotations.Nullable;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTSheet;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTWorkbook;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STSheetState;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.WorkbookDocument;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Reads the sheets of an .xlsx file that are not hidden, row by row. A formula gives the value that was saved with it. */
public final class Workbook implements XSSFSheetXMLHandler.SheetContentsHandler {
    private final List<List<String>> rows = new ArrayList<>();
    private final NavigableMap<Integer, List<String>> byNumber = new TreeMap<>();
    private long cells;
    private int next;

    private Workbook() {}

    public static Article read(byte[] file, Tabulation tabulation) {
        if (FileMagic.valueOf(file) == FileMagic.OLE2) {
            throw new InvalidInputException("this workbook is protected by a password, or is in the old .xls format;"
                    + " save a copy as .xlsx without a password");
        }
        try (OPCPackage archive = OPCPackage.open(new ByteArrayInputStream(file))) {
            return read(archive, tabulation);
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException
                | OpenXML4JException
                | SAXException
                | ParserConfigurationException
                | XmlException
                | RuntimeException e) {
            throw Damage.of("workbook", e);
        }
    }

    private static Article read(OPCPackage archive, Tabulation tabulation)
            throws IOException, OpenXML4JException, SAXException, ParserConfigurationException, XmlException {
        XSSFReader reader = new XSSFReader(archive);
        CTWorkbook book;
        try (InputStream data = reader.getWorkbookData()) {
            book = WorkbookDocument.Factory.parse(data, POIXMLTypeLoader.DEFAULT_XML_OPTIONS)
                    .getWorkbook();
        }
        Values values =
                new Values(book.isSetWorkbookPr() && book.getWorkbookPr().getDate1904());
        SharedStrings strings = new ReadOnlySharedStringsTable(archive, false);
        Styles styles = reader.getStylesTable();
        SheetText text = new SheetText();
        for (CTSheet sheet : book.getSheets().getSheetList()) {
            if (sheet.getState().equals(STSheetState.VISIBLE)) {
                Workbook contents = new Workbook();
                XMLReader parser = XMLHelper.newXMLReader();
                parser.setContentHandler(new XSSFSheetXMLHandler(styles, strings, contents, values, false) {
                    @Override
                    public void startElement(String uri, String name, String qualified, Attributes attributes)
                            throws SAXException {
                        super.startElement(uri, name, qualified, attributes);
                        if (name.equals("mergeCell")) {
                            contents.spread(CellRangeAddress.valueOf(attributes.getValue("ref")));
                        }
                    }
                });
                try (InputStream data = reader.getSheet(sheet.getId())) {
                    parser.parse(new InputSource(data));
                }
                text.add(sheet.getName(), tabulation.read(contents.rows, new Dialect(false, values.fractions)));
            }
        }
        return text.article();
    }

    @Override
    public void startRow(int number) {
        if (number > next) {
            rows.add(List.of());
        }
        next = number + 1;
        rows.add(new ArrayList<>());
        byNumber.put(number, rows.get(rows.size() - 1));
    }

    @Override
    public void endRow(int number) {
        // The next one's start does all that is needed.
    }

    @Override
    public void cell(@Nullable String reference, @Nullable String value, @Nullable XSSFComment comment) {
        List<String> row = rows.get(rows.size() - 1);
        int column = reference == null ? row.size() : new CellAddress(reference).getColumn();
        set(row, column, value == null || value.startsWith("ERROR:") ? "" : value);
    }

    /** A merged cell stands in each of its places, unless it is alone in its row, as a title is. */
    private void spread(CellRangeAddress merged) {
        List<String> top = byNumber.getOrDefault(merged.getFirstRow(), List.of());
        if (merged.getFirstColumn() < top.size()
                && top.stream().filter(cell -> !cell.isEmpty()).limit(2).count() > 1) {
            String value = top.get(merged.getFirstColumn());
            for (List<String> row : byNumber.subMap(merged.getFirstRow(), true, merged.getLastRow(), true)
                    .values()) {
                for (int column = merged.getFirstColumn(); column <= merged.getLastColumn(); column++) {
                    set(row, column, value);
                }
            }
        }
    }

    private void set(List<String> row, int column, String value) {
        cells += Math.max(1, column + 1 - row.size());
        Limits.checkTable(cells / 2, 1);
        row.addAll(Collections.nCopies(Math.max(0, column + 1 - row.size()), ""));
        row.set(column, value);
    }

    /** Writes a number whole, however its cell shows it, and a date with its year first. */
    private static final class Values extends DataFormatter {
        private final Set<String> fractions = new HashSet<>();
        private final boolean from1904;

        Values(boolean from1904) {
            super(Locale.ROOT);
            this.from1904 = from1904;
        }

        @Override
        public String formatRawCellContents(double value, int index, String format) {
            if (DateUtil.isADateFormat(index, format) && DateUtil.isValidExcelDate(value)) {
                long seconds = Math.round(value * 86_400);
                if (value < 1 || format.toLowerCase(Locale.ROOT).contains("[h")) {
                    return String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
                }
                LocalDateTime time = DateUtil.getLocalDateTime(value, from1904, true);
                return seconds % 86_400 == 0
                        ? time.toLocalDate().toString()
                        : time.toString().replace('T', ' ');
            }
            if (format.matches("0{2,}")) {
                return super.formatRawCellContents(value, index, format);
            }
            boolean percent = format.replaceAll("\"[^\"]*\"|\\\\.", "").contains("%");
            BigDecimal number = new BigDecimal(value, new MathContext(15)).movePointRight(percent ? 2 : 0);
            String text = number.stripTrailingZeros().toPlainString() + (percent ? "%" : "");
            if (text.contains(".")) {
                fractions.add(text);
            }
            return text;
        }
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.tables.Dialect;
import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.ooxml.POIXMLTypeLoader;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.Styles;
import org.apache.xmlbeans.XmlException;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTSheet;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTWorkbook;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STSheetState;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.WorkbookDocument;
import org.xml.sax.SAXException;

/** Reads the sheets of an .xlsx file that are not hidden. A formula gives the value that was saved with it. */
public final class Workbook {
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
        CellValues values =
                new CellValues(book.isSetWorkbookPr() && book.getWorkbookPr().getDate1904());
        SharedStrings strings = new ReadOnlySharedStringsTable(archive, false);
        Styles styles = reader.getStylesTable();
        SheetText text = new SheetText();
        for (CTSheet sheet : book.getSheets().getSheetList()) {
            if (sheet.getState().equals(STSheetState.VISIBLE)) {
                try (InputStream data = reader.getSheet(sheet.getId())) {
                    SheetCells cells = SheetCells.read(data, styles, strings, values);
                    Dialect dialect = new Dialect(false, values.fractions(), cells.hasMerged());
                    text.add(sheet.getName(), tabulation.read(cells.rows(), dialect));
                }
            }
        }
        return text.article();
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.tables.Dialect;
import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.ooxml.POIXMLTypeLoader;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.Styles;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.apache.xmlbeans.XmlException;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTSheet;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTWorkbook;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STSheetState;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.WorkbookDocument;
import org.xml.sax.SAXException;

/** Reads the sheets of an .xlsx file that are not hidden. A formula gives the value that was saved with it. */
public final class Workbook {
    /** In bytes of memory. Shared strings are kept as strings, and not as a tree. */
    private static final int SHARED_STRING_ELEMENT = 32;

    private Workbook() {}

    public static Article read(byte[] file, Tabulation tabulation) {
        if (FileMagic.valueOf(file) == FileMagic.OLE2) {
            throw new InvalidInputException("this workbook is protected by a password, or is in the old .xls format;"
                    + " save a copy as .xlsx without a password");
        }
        OfficeCost cost = new OfficeCost(tabulation.allowance());
        try (OPCPackage archive = open(file, cost)) {
            return read(archive, tabulation, cost);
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

    /** Opening parses only the parts that describe the archive. */
    private static OPCPackage open(byte[] file, OfficeCost cost) throws IOException, OpenXML4JException {
        cost.spendOnArchive(file, part -> !part.startsWith("xl/") || part.endsWith(".rels"));
        return OPCPackage.open(new ByteArrayInputStream(file));
    }

    private static Article read(OPCPackage archive, Tabulation tabulation, OfficeCost cost)
            throws IOException, OpenXML4JException, SAXException, ParserConfigurationException, XmlException {
        XSSFReader reader = new XSSFReader(archive);
        cost.spendOnTree(reader.getWorkbookData());
        for (XSSFRelation kind : List.of(XSSFRelation.STYLES, XSSFRelation.THEME)) {
            for (PackagePart part : archive.getPartsByContentType(kind.getContentType())) {
                cost.spendOnTree(part.getInputStream());
            }
        }
        for (PackagePart part : archive.getPartsByContentType(XSSFRelation.SHARED_STRINGS.getContentType())) {
            cost.spendOnXml(part.getInputStream(), SHARED_STRING_ELEMENT, 0, 2);
        }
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
                    SheetCells cells = SheetCells.read(data, styles, strings, values, tabulation.allowance());
                    Dialect dialect = new Dialect(false, values.fractions(), cells.hasMerged());
                    text.add(sheet.getName(), tabulation.read(cells.rows(), dialect));
                }
            }
        }
        return text.article();
    }
}

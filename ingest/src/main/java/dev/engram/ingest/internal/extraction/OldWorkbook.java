package dev.engram.ingest.internal.extraction;

import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetVisibility;

/** Reads the sheets of an .xls file that are not hidden. */
final class OldWorkbook {
    private OldWorkbook() {}

    static Article read(HSSFWorkbook book, Tabulation tabulation) {
        CellValues values = new CellValues(book.getInternalWorkbook().isUsing1904DateWindowing());
        SheetText text = new SheetText();
        for (Sheet sheet : book) {
            if (book.getSheetVisibility(book.getSheetIndex(sheet)) == SheetVisibility.VISIBLE) {
                SheetCells cells = new SheetCells(sheet.getSheetName(), tabulation);
                for (Row row : sheet) {
                    cells.startRow(row.getRowNum());
                    row.forEach(cell -> cells.set(cell.getColumnIndex(), value(cell, values)));
                }
                sheet.getMergedRegions().forEach(cells::merge);
                cells.addTo(text, values);
            }
        }
        return text.article();
    }

    private static String value(Cell cell, CellValues values) {
        int format = cell.getCellStyle().getDataFormat();
        return switch (cell.getCellType() == CellType.FORMULA
                ? cell.getCachedFormulaResultType()
                : cell.getCellType()) {
            case NUMERIC ->
                values.of(
                        Double.toString(cell.getNumericCellValue()),
                        format,
                        format < BuiltinFormats.FIRST_USER_DEFINED_FORMAT_INDEX
                                ? null
                                : cell.getCellStyle().getDataFormatString());
            case STRING -> cell.getStringCellValue();
            case BOOLEAN -> cell.getBooleanCellValue() ? "TRUE" : "FALSE";
            default -> "";
        };
    }
}

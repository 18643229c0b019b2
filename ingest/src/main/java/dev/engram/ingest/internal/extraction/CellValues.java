package dev.engram.ingest.internal.extraction;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;

/** Writes a number whole, however its cell shows it, and a date with its year first. */
final class CellValues extends DataFormatter {
    private final Set<String> fractions = new HashSet<>();
    private final boolean from1904;

    CellValues(boolean from1904) {
        super(Locale.ROOT);
        this.from1904 = from1904;
    }

    /** The values so far that have a decimal point. */
    Set<String> fractions() {
        return fractions;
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

package dev.engram.query;

import io.quarkus.logging.LoggingFilter;
import java.util.logging.Filter;
import java.util.logging.LogRecord;
import org.jboss.logmanager.ExtLogRecord;
import org.jboss.logmanager.formatters.PatternFormatter;

/** Indents all but the first line of a log record, so that users' text in a message cannot pass for another record. */
@LoggingFilter(name = "engram-lines")
public final class LogLines implements Filter {
    private static final PatternFormatter MESSAGE_AND_TRACE = new PatternFormatter("%s%e");

    @Override
    public boolean isLoggable(LogRecord record) {
        // Quarkus would ask for an extension to read the files that OwnSettings leaves alone.
        if (String.valueOf(record.getMessage()).startsWith("Unrecognized configuration file")) {
            return false;
        }
        if (record instanceof ExtLogRecord whole) {
            String lines = MESSAGE_AND_TRACE.format(whole).stripTrailing().replaceAll("\\R", "\n\t");
            whole.setThrown(null);
            whole.setMessage(lines.replaceAll("[\\p{Cc}&&[^\n\t]]", "?"), ExtLogRecord.FormatStyle.NO_FORMAT);
        }
        return true;
    }
}

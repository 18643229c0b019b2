package dev.engram.cli;

import dev.engram.ingest.Notation;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read the columns of tables that do not show it themselves. */
final class NotationOptions {
    @Option(
            names = "--dates",
            paramLabel = "ORDER",
            description = "dmy or mdy, for a table's column of dates such as 03/04/2025.")
    Notation.@Nullable Dates dates;

    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            description = "point or comma, for a table's column of numbers such as 1,234.")
    Notation.@Nullable Decimal decimal;

    Notation notation() {
        return new Notation(dates, decimal);
    }
}

package dev.engram.ingest.internal.tables;

import java.util.Set;

/**
 * What a sheet's format tells about its cells.
 *
 * @param semicolons whether the fields were parted by those, as they are where the comma is the decimal mark
 * @param typed the cells that were stored as numbers and not as text, so that a point in them is a decimal point
 * @param merged whether it has merged cells, so that a name which is repeated in a row may head a group of columns
 * @param headed whether it is known to have a header, whatever that looks like
 */
public record Dialect(boolean semicolons, Set<String> typed, boolean merged, boolean headed) {
    public static final Dialect TEXT = new Dialect(false, Set.of());

    public Dialect(boolean semicolons, Set<String> typed) {
        this(semicolons, typed, false, false);
    }

    Dialect withHeader() {
        return new Dialect(semicolons, typed, merged, true);
    }
}

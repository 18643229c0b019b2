package dev.engram.ingest.internal.tables;

import java.util.Set;

/**
 * What a sheet's format tells about its numbers.
 *
 * @param semicolons whether the fields were parted by those, as they are where the comma is the decimal mark
 * @param typed the cells that were stored as numbers and not as text, so that a point in them is a decimal point
 */
public record Dialect(boolean semicolons, Set<String> typed) {
    public static final Dialect TEXT = new Dialect(false, Set.of());
}

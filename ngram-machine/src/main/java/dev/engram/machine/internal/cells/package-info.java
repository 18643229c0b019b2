/**
 * What a table's cells mean: their words, numbers and dates, and what can be worked out over a set of rows. Running a
 * program and searching for one both go through these methods, so the two cannot differ. A set of rows that is given to
 * a method, or returned by one, is never changed afterwards.
 *
 * <p>A cell is read without regard to its neighbours. Whatever needs them, such as a decimal comma, was settled at ingest.
 */
@NullMarked
package dev.engram.machine.internal.cells;

import org.jspecify.annotations.NullMarked;

/**
 * Makes tables of what people save: it finds the header among titles and notes, and rewrites the numbers and dates whose
 * meaning depends on the rest of their column, so that every stored cell can be read alone.
 */
@NullMarked
package dev.engram.ingest.internal.tables;

import org.jspecify.annotations.NullMarked;

/**
 * From HTML, PDF, office files and captions to text. Workbooks become rows of cells, other office files a {@code Page} of HTML, and all else {@code Block}s. Those
 * become the document's stored text, so evidence points into that text and not into the file. A file that cannot be
 * read is an {@link dev.engram.index.InvalidInputException} whose message goes after the file's name. Not public API.
 */
@NullMarked
package dev.engram.ingest.internal.extraction;

import org.jspecify.annotations.NullMarked;

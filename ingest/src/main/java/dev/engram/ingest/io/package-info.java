/**
 * Plumbing for files that the readers, the service and the commands share. It is no part of the library.
 *
 * <p>Text is decoded in one place, {@code Lines}, so every input gets the same messages.
 */
@NullMarked
package dev.engram.ingest.io;

import org.jspecify.annotations.NullMarked;

/**
 * Values in a schema registry's wire format become JSON. Not public API.
 *
 * <p>What is wrong with one record is an {@link dev.engram.index.InvalidInputException}, and makes a dead letter. What is wrong with the registry is an {@link
 * dev.engram.ingest.UnavailableException}, and pauses the stream. Each record is read by the schema that it was written with, so schemas may evolve.
 */
@NullMarked
package dev.engram.ingest.internal.schemas;

import org.jspecify.annotations.NullMarked;

/**
 * Engram as a library. {@link dev.engram.ingest.Engram} writes documents and answers questions, on a local folder
 * alone or behind Kafka. Every document takes one way in: it is split into sentences, encoded by its space's model,
 * and stored whole or not at all.
 */
@NullMarked
package dev.engram.ingest;

import org.jspecify.annotations.NullMarked;

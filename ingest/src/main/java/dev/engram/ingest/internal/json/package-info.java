/** The JSON forms of documents, tables and listings, which files, HTTP and Kafka share. */
@NullMarked
package dev.engram.ingest.internal.json;

import org.jspecify.annotations.NullMarked;

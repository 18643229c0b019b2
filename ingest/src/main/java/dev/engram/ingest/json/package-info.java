/** The JSON forms of documents and tables, which files, HTTP and Kafka share. It is no part of the library. */
@NullMarked
package dev.engram.ingest.json;

import org.jspecify.annotations.NullMarked;

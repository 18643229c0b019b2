/**
 * Compares Engram with other systems. Its speed is set beside that of Lucene alone, of Jena and of Stanford OpenIE, and beside its
 * own through Kafka and among many spaces. The encoder's facts are scored on CaRB, on which nothing is trained or tuned.
 */
@NullMarked
package dev.engram.benchmarks.peers;

import org.jspecify.annotations.NullMarked;

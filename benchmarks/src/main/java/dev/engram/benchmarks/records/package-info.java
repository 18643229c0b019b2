/** Generated event streams: how well questions about them are answered, and how fast they are stored and counted. */
@NullMarked
package dev.engram.benchmarks.records;

import org.jspecify.annotations.NullMarked;

/** The scoreboard of search beside plain BM25 and plain hybrid search, its speed beside a release, and its models' commands. */
@NullMarked
package dev.engram.benchmarks.search;

import org.jspecify.annotations.NullMarked;

/** Scores questions about tables: WikiTableQuestions, and everyday sheets. */
@NullMarked
package dev.engram.benchmarks.tables;

import org.jspecify.annotations.NullMarked;

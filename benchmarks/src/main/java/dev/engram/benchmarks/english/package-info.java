/**
 * Builds the {@code english} model, and measures it. The encoder and the reader are trained apart. The ranker and the calibration
 * are then fitted on what those make of a real store, and the checker, the framer and the tables are added to the assembled file.
 */
@NullMarked
package dev.engram.benchmarks.english;

import org.jspecify.annotations.NullMarked;

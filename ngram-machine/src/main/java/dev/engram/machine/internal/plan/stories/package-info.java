/**
 * The programs of questions about stories. A {@code Script} is the program of one wording, with blanks for its names. The programmer writes those
 * that are only hops, and the {@code FormulaPicker} picks the others whole.
 *
 * <p>The records here stand in model files as JSON, so their components keep their names.
 */
@NullMarked
package dev.engram.machine.internal.plan.stories;

import org.jspecify.annotations.NullMarked;

/**
 * The program language, and the one executor that says what a program means, in serving and for rewards in training.
 *
 * <p>A program is a list of steps, such as {@code (latest-back "milk" got) (latest v0 went)}. Step <i>n</i> puts its
 * values in the variable {@code vn}, and the last step's values are the answers.
 *
 * <p>A fact <em>begins</em> or <em>ends</em> its tuple. A tuple <em>holds</em> at a moment if its latest fact up to then
 * begins it, and it has not been <em>replaced</em>. Only tuples of a single-valued link are replaced: by a later
 * beginning, up to that moment, that leads from the same symbol along that link to another. All of this is decided when
 * reading, so a late or deleted document needs no rewrite.
 */
@NullMarked
package dev.engram.machine.internal.program;

import org.jspecify.annotations.NullMarked;

/**
 * What teaching the programmer takes, whether it is for stories, for given triples or for {@code english}: writing programs by its policy, scoring
 * those that were written, imitating known ones, and finding names.
 *
 * <p>A trace keeps the options that it was offered, so it is scored again without running its program.
 */
@NullMarked
package dev.engram.training.internal.programmer;

import org.jspecify.annotations.NullMarked;

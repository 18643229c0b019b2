/** Learns from stories by systematic search, with the real executor as its judge: which words are names, which facts each
 * wording states, and which program each question has. It finds what relaxed exploration cannot express. */
@NullMarked
package dev.engram.training.internal.stories.induction;

import org.jspecify.annotations.NullMarked;

/** Generates everyday business sheets, with questions and their answers. The public tables are of sports, elections and the like. */
@NullMarked
package dev.engram.training.internal.english.sheets;

import org.jspecify.annotations.NullMarked;

/**
 * Teaches the answerers for given triples from pairs. Systematic exploration finds the programs that give
 * each pair's answers. MAPO then teaches the programmer, and the chains among those programs teach the decomposer.
 */
@NullMarked
package dev.engram.training.internal.triples;

import org.jspecify.annotations.NullMarked;

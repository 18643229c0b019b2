/**
 * Teaches the answerer for tables from answers alone: {@code TableSearch} fills each pair's buffer, MAPO teaches four policies, and their beams
 * for pairs that they did not see teach the reranker and the judge.
 *
 * <p>Going on from a checkpoint gives the very weights that an unbroken run does.
 */
@NullMarked
package dev.engram.training.internal.tables;

import org.jspecify.annotations.NullMarked;

/**
 * Finds the chain of stored facts that a question describes.
 *
 * <pre>
 * question - Cues - Walk over Neighbours, by Names - Chain, scored by its Traits - (follow ...) (follow ...)
 * </pre>
 */
@NullMarked
package dev.engram.machine.internal.chains;

import org.jspecify.annotations.NullMarked;

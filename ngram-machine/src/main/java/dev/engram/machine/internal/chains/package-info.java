/**
 * Finds the chain of stored facts that a question describes.
 *
 * <pre>
 * question - Cues - Walk over Neighbours, by Names - Chain, scored by its Traits - (follow ...) (follow ...)
 * </pre>
 *
 * <p>Only links that the store has are tried, so every chain finds something. No reader runs here.
 */
@NullMarked
package dev.engram.machine.internal.chains;

import org.jspecify.annotations.NullMarked;

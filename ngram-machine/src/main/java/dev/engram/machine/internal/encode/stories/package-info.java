/**
 * The encoder that stories teach. A {@code WordingNetwork} tags a sentence's names and picks one of the learned {@code Meaning}s, whose {@code Template}s give
 * the facts.
 *
 * <p>No name is in the network's vocabulary: a name that training never saw looks exactly like one that it did. The records here stand in
 * model files as JSON, so their components keep their names.
 */
@NullMarked
package dev.engram.machine.internal.encode.stories;

import org.jspecify.annotations.NullMarked;

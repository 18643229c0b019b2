/** The model that stories teach, as it serves: the encoder, the formulas, and the schema that they share with the programmer.
 *
 * <p>Each network is a class of its own, which training shares, so that what is taught is what runs. No name is in a
 * network's vocabulary: a name that training never saw looks exactly like one that it did. */
@NullMarked
package dev.engram.machine.internal.story;

import org.jspecify.annotations.NullMarked;

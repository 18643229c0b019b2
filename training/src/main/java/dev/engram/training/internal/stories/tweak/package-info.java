/**
 * Structure tweak: turns traces into symbolic structure, and checks it with the real executor.
 *
 * <p>A <em>wording</em> is a text with its names blanked, such as {@code _ went back to the _}. Every wording starts as
 * a relation of its own. Wordings that one step of a program crosses become one relation, and two symbols that a
 * program passes between become one symbol. Then systematic search with code assist finds the rewarded programs of each
 * question's wording, and single tuples are changed where a program almost matches. What comes out is the {@link
 * dev.engram.training.internal.stories.tweak.Experience} that is replayed to the encoder and the programmer.
 */
@NullMarked
package dev.engram.training.internal.stories.tweak;

import org.jspecify.annotations.NullMarked;

/**
 * Model-written kinds of thing and relations, from which small worlds of triples and questions about them are generated.
 * They teach {@code english} compound questions. None of them is about films.
 */
@NullMarked
package dev.engram.training.internal.english.worlds;

import org.jspecify.annotations.NullMarked;

/**
 * Finds the names in a question, and the symbols that they stand for. The index says which spans of the question are
 * symbols; a small network says which spans are meant as names, since "film" or "who" can be a symbol too. A name that
 * is no symbol is linked to those that resemble it.
 */
@NullMarked
package dev.engram.machine.internal.plan.names;

import org.jspecify.annotations.NullMarked;

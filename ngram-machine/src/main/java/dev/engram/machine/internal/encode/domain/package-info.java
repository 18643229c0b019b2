/**
 * The encoder of a domain that was taught from documents: a {@code FactNetwork} gives each span of a sentence a probability for each relation,
 * and points at its subject.
 *
 * <p>No code here knows a word of any language or domain. A sentence's facts depend on it, its labels and the sentences before it, and not
 * even in their last bits on its batch. Taught models keep their vocabularies, so {@code Tokens} is part of their format.
 */
@NullMarked
package dev.engram.machine.internal.encode.domain;

import org.jspecify.annotations.NullMarked;

/**
 * The encoder of the model {@code english}, which turns sentences into facts.
 *
 * <pre>
 * sentence - Pieces - ClauseNetwork - Parsing - FactWriter - facts
 * </pre>
 *
 * <p>A fact's ends are bare names, so that facts join: "The coach of the Elm team is Ada" gives (Elm team, coach, Ada). The
 * network sees one sentence at a time. Only {@code FactWriter}, which resolves pronouns, knows those before it.
 */
@NullMarked
package dev.engram.machine.internal.encode.prose;

import org.jspecify.annotations.NullMarked;

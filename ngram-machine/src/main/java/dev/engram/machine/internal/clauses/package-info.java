/**
 * The encoder of the model {@code english}, which turns sentences into facts.
 *
 * <pre>
 * sentence - Pieces - ClauseNetwork - Parsing - Telling - facts
 * </pre>
 *
 * <p>A sentence gives a fact for each argument of each clause, and its {@linkplain dev.engram.machine.internal.clauses.Details
 * details}. The network sees one sentence at a time. Only {@code Telling}, which resolves pronouns, knows those before it.
 */
@NullMarked
package dev.engram.machine.internal.clauses;

import org.jspecify.annotations.NullMarked;

/**
 * The skill of the model {@code english}.
 *
 * <pre>
 * sentence - ClauseNetwork - Parsing - Telling - facts
 * question - Asked (search) - Lineup - Ranker - Calibration          the match step
 *                           - Reader - Proposal - Calibration - Revision   the read step
 * question - Checking (search) - Checker, CrossCheck                 the check step
 * question - Framer - Planning (with Splitter) or Recalling          the program
 * </pre>
 *
 * <p>A sentence gives a fact for each argument of each clause, and its {@linkplain
 * dev.engram.machine.internal.english.Details details}. Nothing is rewritten when a newer sentence arrives: whether an
 * answer still holds is decided for each question, from the sentences that came after it.
 */
@NullMarked
package dev.engram.machine.internal.english;

import org.jspecify.annotations.NullMarked;

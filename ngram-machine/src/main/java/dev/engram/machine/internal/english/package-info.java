/**
 * The skill of the model {@code english}: it answers questions from the facts that {@link dev.engram.machine.internal.clauses}
 * gave, and from their sentences.
 *
 * <pre>
 * question - Framer - Planning (with Splitter) or Recalling               the program
 * question - Asked (search) - Lineup - Ranker - Calibration               the match step
 *                           - Reader - Proposal - Calibration - Revision  the read step
 *                           - Reader - Collecting                         the collect step
 * question - Checking (search) - Checker, CrossCheck                      the check step
 * </pre>
 *
 * <p>Nothing is rewritten when a newer sentence arrives: whether an answer still holds is decided for each question, from the
 * sentences that came after it. The networks are here, and what teaches them is in the module {@code benchmarks}.
 */
@NullMarked
package dev.engram.machine.internal.english;

import org.jspecify.annotations.NullMarked;

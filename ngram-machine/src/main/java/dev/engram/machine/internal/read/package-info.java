/**
 * Answers a simple question from prose, or gives no answer. Every kind of question takes one path:
 *
 * <pre>
 * Sources      search, and show each passage as a Scene, with names for "I" and "you"
 * Reading      the reader proposes words      (Checking: yes or no; Matching: a stored fact's symbol)
 * Verifier     does the sentence say the question and the answer, put as a Statement?
 * Updates      does a later sentence, by the Timeline, deny or replace it?
 * Confidence   one small learned model weighs the Signals of all that
 * </pre>
 *
 * <p>Nothing is rewritten when a newer sentence arrives: what holds is decided for each question. The constants here bound the work.
 * Whether an answer is given is up to {@link dev.engram.machine.internal.read.Confidence} alone, whose signals do not depend on it.
 */
@NullMarked
package dev.engram.machine.internal.read;

import org.jspecify.annotations.NullMarked;

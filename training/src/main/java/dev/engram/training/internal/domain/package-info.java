/**
 * Learns a domain from documents and question-answer pairs.
 *
 * <p>{@code DomainLearner} runs the stages. {@code Grounding} finds the sentences that may state each pair's answers. {@code Orientation} and {@code Grouping} give
 * each pair a direction and a relation, which makes it a hop. {@code EncoderTeaching} then fits the facts to those hops, and {@code FrameTeaching} and
 * {@code NameTeaching} the programs.
 *
 * <p>No code here knows a word of any language or domain.
 */
@NullMarked
package dev.engram.training.internal.domain;

import org.jspecify.annotations.NullMarked;

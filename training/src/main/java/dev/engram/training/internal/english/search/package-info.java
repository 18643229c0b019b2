/**
 * Makes the two small models that search ships with, and scores searches.
 *
 * <p>{@link dev.engram.training.internal.english.search.SoftListBuilder} derives the soft lists from MiniLM alone. {@link
 * dev.engram.training.internal.english.search.FusionLearner} then fits the weights of the features, on the candidates that the real store
 * gives for the questions of some {@link dev.engram.training.internal.english.search.SearchSet}s. Neither draws a random number.
 */
@NullMarked
package dev.engram.training.internal.english.search;

import org.jspecify.annotations.NullMarked;

package dev.engram.training.internal.pairs;

/**
 * How teaching from documents, triples or tables went.
 *
 * @param usable how many pairs could be learned from
 * @param reward the mean F1 on pairs that were taught
 */
public record Outcome(int usable, double reward, Score heldOut) {}

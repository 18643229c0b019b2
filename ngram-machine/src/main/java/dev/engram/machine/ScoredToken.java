package dev.engram.machine;

/**
 * A function, column or value that was written for a program, and what the reranker made of it.
 *
 * @param text the function's or the column's name, or the value
 * @param score a program's rank among those that were considered goes by the sum of these
 */
public record ScoredToken(String text, double score) {}

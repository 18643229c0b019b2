/**
 * Finds the passages that bear on some words, and makes a block for a prompt from them.
 *
 * <p>A {@code Query} says what to look for: the words, the words near them in meaning ({@code SoftLists}), and the
 * speaker and the dates that they name. The index gives candidates with their neighbours. {@code Signals} describes each
 * by its {@code Feature}s, and {@code Fusion}, a learned linear model, ranks them. {@code PassageSearch} runs those steps
 * and the reranker, and {@code ContextBlock} fills a budget from its hits and their {@code Successors}.
 *
 * <p>A space without vectors is searched by its words alone, and then no network is loaded unless reranking is asked for.
 */
@NullMarked
package dev.engram.machine.internal.search;

import org.jspecify.annotations.NullMarked;

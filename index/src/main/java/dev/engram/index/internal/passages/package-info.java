/**
 * What a search for passages reads, apart from any store, and what writing and reading must agree on: how a document is
 * cut into passages, and which terms stand for its words.
 *
 * <ul>
 *   <li>A passage is a few sentences of one document, a row of a table, or a given fact. Its vector is made from that
 *       document alone, once, so replicas agree on it.
 *   <li>Passages that follow each other, in a thread or under one heading, are joined only when they are read. So a
 *       delete, a filter or a time bound takes a neighbour away without a rewrite.
 *   <li>What an index returns depends on the live passages of one space, and never on how Lucene holds them.
 * </ul>
 */
@NullMarked
package dev.engram.index.internal.passages;

import org.jspecify.annotations.NullMarked;

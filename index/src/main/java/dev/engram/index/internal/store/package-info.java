/**
 * The durable store, and snapshots to read from.
 *
 * <p>A {@link dev.engram.index.internal.store.Store} holds {@linkplain dev.engram.index.Space spaces}. It is written in batches of
 * {@linkplain dev.engram.index.internal.store.Change changes}, whose documents are already encoded: this package knows no model, and
 * only keeps each one's file. It is read through a {@link dev.engram.index.internal.store.Snapshot}.
 *
 * <ul>
 *   <li>A batch is applied whole or not at all, and is on disk before it is acknowledged.
 *   <li>A snapshot sees every batch that was acknowledged before it was taken, and never changes.
 *   <li>What a space returns, scores included, depends only on its own live documents.
 *   <li>Every fact has a place in one {@link dev.engram.index.Order}. Whether it holds is decided by whoever reads it,
 *       so a late or deleted document rewrites nothing else.
 * </ul>
 *
 * <p>{@link dev.engram.index.internal.store.Ledger} writes the truth to RocksDB, one {@code Transaction} a batch, each with a
 * record in the change log. {@link dev.engram.index.internal.store.Indexer} follows that log into Lucene. It reads only what
 * RocksDB has made durable, so Lucene is never ahead, and one path serves writing, catching up and rebuilding.
 *
 * <p>Every version of a document has a <em>serial</em> number, and every space a number; neither is ever reused. A
 * document is a {@code Header} followed by {@code Entry} records, one for each sentence or given fact, under consecutive
 * keys called <em>addresses</em>. Lucene has a <em>row</em> for each fact, or for an entry without facts. Each passage has a
 * row too. A row holds terms, its order and its entry's address, and no text.
 */
@NullMarked
package dev.engram.index.internal.store;

import org.jspecify.annotations.NullMarked;

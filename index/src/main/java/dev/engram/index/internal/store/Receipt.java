package dev.engram.index.internal.store;

/**
 * Proof that a batch is durable.
 *
 * @param position the store's sequence number after it; every snapshot taken from now on is at least there
 * @param written how many documents it wrote
 * @param deleted how many documents it deleted, not counting those that it replaced
 */
public record Receipt(long position, long written, long deleted) {}

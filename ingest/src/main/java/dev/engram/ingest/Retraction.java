package dev.engram.ingest;

/**
 * What retracting a fact did.
 *
 * @param position for {@link Engram#await}
 * @param retracted from how many sentences and given facts; for a link between names, 1 at least
 */
public record Retraction(String position, int retracted) {}

package dev.engram.ingest;

/**
 * What a delete by prefix or by age did.
 *
 * @param position for {@link Engram#await}
 * @param deleted how many documents went
 */
public record Deletion(String position, long deleted) {}

package dev.engram.ingest;

/** What an ingest does with the documents whose files or lines have gone from its sources. */
public enum Sync {
    /** It keeps them. */
    NONE,
    /** It deletes them, unless they are most of a source's documents. That is reported as a problem. */
    GUARDED,
    /** It deletes them, however many they are. */
    FORCED
}

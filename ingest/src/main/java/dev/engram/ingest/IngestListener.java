package dev.engram.ingest;

/** Hears how an ingest goes, on the thread that called it. */
@FunctionalInterface
public interface IngestListener {
    /** Input was skipped. The message names the file, the line if there is one, and the cause. */
    void problem(String message);

    /** Something that is no failure, such as a file of a kind that Engram does not read. */
    default void notice(String message) {}

    /** A batch has become durable. */
    default void progress(IngestReport soFar) {}

    /** A column of a table can be read in two ways. The message names the flag that settles it. */
    default void doubt(String message) {
        notice(message);
    }
}

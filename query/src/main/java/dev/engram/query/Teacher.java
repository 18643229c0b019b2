package dev.engram.query;

import dev.engram.ingest.Engram;
import java.util.function.Consumer;

/** Teaches a model from pairs about a space. The service knows no learner, so the application that packages it supplies this. */
public interface Teacher {
    /** How many of some pairs get exactly their answers from the space's model, and from the new one. */
    record Tally(int pairs, int before, int after) {}

    /** A model's file and hash, and its score on the pairs that it was taught and on those that were held out. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
    record Taught(byte[] file, String model, Tally taught, Tally heldOut) {}

    /** The pairs are JSON Lines. */
    Taught teach(Engram engram, String space, String pairs, Consumer<String> progress);
}

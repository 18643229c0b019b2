package dev.engram.machine.internal.model;

import java.util.List;

/** Turns sentences into facts. A sentence's facts depend on it and the sentences before it, never on its batch. */
public interface Encoder {
    /** Names the encoder's weights: two encoders with one hash give the same facts. */
    String encoderHash();

    /** Whether the passages that it reads get vectors too. */
    default boolean embeds() {
        return false;
    }

    /** One reading for each narrative, in order. Any thread may call this, with any number of sentences. */
    List<EncodedSentences> encode(List<Narrative> narratives);
}

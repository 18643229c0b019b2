package dev.engram.machine.internal.model;

import java.util.List;

/** One trained network, as it is kept in a model file. */
public final class SavedNetwork {
    private final List<String> vocabulary;
    private final byte[] weights;

    public SavedNetwork(List<String> vocabulary, byte[] weights) {
        this.vocabulary = vocabulary;
        this.weights = weights;
    }

    public List<String> vocabulary() {
        return vocabulary;
    }

    public byte[] weights() {
        return weights;
    }
}

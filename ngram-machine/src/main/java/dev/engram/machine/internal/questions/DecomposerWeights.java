package dev.engram.machine.internal.questions;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.networks.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The decomposer's weights, which come with Engram and are the same for every model. */
final class DecomposerWeights {
    private static final Lazy<Weights> WEIGHTS = new Lazy<>(DecomposerWeights::load);

    private DecomposerWeights() {}

    static Pass newPass() {
        return WEIGHTS.get().newPass();
    }

    private static Weights load() {
        try (InputStream file = requireNonNull(DecomposerWeights.class.getResourceAsStream("decomposer.safetensors"))) {
            return Weights.readOnly(file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

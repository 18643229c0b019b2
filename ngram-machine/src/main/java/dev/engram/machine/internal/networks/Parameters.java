package dev.engram.machine.internal.networks;

/** A network's weights, under the names that PyTorch gives them. */
public abstract class Parameters {
    /** A matrix has a row for each output. */
    public abstract float[] values(String name);

    /** That of an affine map, by the name before ".weight". */
    Matrix matrix(String map) {
        return Matrix.round(values(map + ".weight"), values(map + ".bias").length);
    }
}

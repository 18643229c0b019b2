package dev.engram.machine.internal.layers;

import ai.djl.Device;
import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import dev.engram.index.EngramException;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Djl;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** The only way to DJL's PyTorch, so that it never starts with its telemetry or its downloads on. */
public final class Torch {
    static {
        Djl.configure();
        // These networks are too small to gain from more threads, and one thread adds floats in one order, which is
        // what makes training repeat exactly.
        System.getProperties().putIfAbsent("ai.djl.pytorch.num_threads", "1");
    }

    private Torch() {}

    /** That of the process's backend. */
    public static Device device() {
        OptionalInt gpu = Backend.current().gpu();
        return gpu.isPresent() ? Device.gpu(gpu.getAsInt()) : Device.cpu();
    }

    static NDManager newManager(Device device) {
        return engine().newBaseManager(device);
    }

    /**
     * Works out a scalar, and adds its gradients to its weights'. DJL's own collector does just this, but allows only one
     * thread of a JVM to do so, where PyTorch allows any number.
     */
    public static NDArray differentiate(Supplier<NDArray> computation) {
        boolean before = JniUtils.isGradMode();
        JniUtils.setGradMode(true);
        try {
            NDArray scalar = computation.get();
            JniUtils.backward((PtNDArray) scalar, (PtNDArray) scalar.onesLike(), false, false);
            return scalar;
        } finally {
            JniUtils.setGradMode(before);
        }
    }

    private static Engine engine() {
        try {
            return Engine.getEngine("PyTorch");
        } catch (EngineException e) {
            throw new EngramException(
                    "PyTorch cannot start ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                            + "). It needs a folder to unpack to, which DJL_CACHE_DIR can name. An Engram built with -Pcuda needs"
                            + " an NVIDIA GPU and the runtime of CUDA 12 too.",
                    e);
        }
    }
}

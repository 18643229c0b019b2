package dev.engram.machine.internal.networks;

import ai.djl.util.cuda.CudaUtils;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtProvider;
import java.util.OptionalInt;

/**
 * Where networks run, and in which numbers.
 *
 * @param isHalf whether they multiply in 16 bits, with texts of one length in one call; or else in 8 bits, a text a call
 */
public record Backend(OptionalInt gpu, boolean isHalf) {
    public static final Backend CPU = new Backend(OptionalInt.empty(), false);

    /** A GPU's graphs and batches, slowly, on a machine that has none. */
    public static final Backend LIKE_A_GPU = new Backend(OptionalInt.empty(), true);

    private static volatile Backend chosen = CPU;

    public static Backend on(OptionalInt gpu) {
        return new Backend(gpu, gpu.isPresent());
    }

    /** This process's. */
    public static Backend current() {
        return chosen;
    }

    /** How many CUDA devices this build can use. One for CUDA has both runtimes for it. */
    public static int gpus() {
        Djl.configure();
        int count = CudaUtils.getGpuCount();
        return count > 0 && OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA) ? count : 0;
    }

    public static void use(Backend backend) {
        chosen = backend;
    }
}

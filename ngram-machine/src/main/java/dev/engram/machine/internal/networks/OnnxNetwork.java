package dev.engram.machine.internal.networks;

import ai.djl.Device;
import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.training.ParameterStore;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.engram.index.EngramException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** A network on ONNX Runtime. Safe for many threads. */
final class OnnxNetwork {
    /** Gives the graph's bytes. */
    interface Source {
        byte[] graph() throws IOException;
    }

    /** The input that is a vector for each piece, [1, pieces, width]. */
    static final String VECTORS = "vectors";

    private final Model model;

    /** @param threads how many share the work of one call; its result is the same with any number */
    OnnxNetwork(Source source, int threads) {
        Djl.configure();
        try {
            model = Model.newInstance("network", Device.cpu(), "OnnxRuntime");
            OrtEnvironment.getEnvironment().setTelemetry(false);
            OrtSession.SessionOptions options = new OrtSession.SessionOptions();
            options.setInterOpNumThreads(1);
            options.setIntraOpNumThreads(threads);
            // Or the helping threads would keep their processors busy between calls.
            options.addConfigEntry("session.force_spinning_stop", "1");
            model.load(
                    new ByteArrayInputStream(source.graph()),
                    Map.of("sessionOptions", options));
        } catch (IOException | MalformedModelException | OrtException | EngineException | LinkageError e) {
            throw new EngramException(
                    "ONNX Runtime cannot start (" + Objects.requireNonNullElse(e.getCause(), e)
                            + "). It needs a temporary folder to unpack to, which -Djava.io.tmpdir can name.",
                    e);
        }
    }

    /** Its first output, for one row of each of its inputs. */
    float[] run(Map<String, long[]> rows) {
        return run(rows, new float[0], 0);
    }

    /** The same for a network that also takes {@link #VECTORS}, unless their width is 0. */
    float[] run(Map<String, long[]> rows, float[] vectors, int width) {
        try (NDManager manager = model.getNDManager().newSubManager()) {
            NDList inputs = new NDList();
            if (width > 0) {
                inputs.add(manager.create(vectors, new Shape(1, vectors.length / width, width)));
                inputs.head().setName(VECTORS);
            }
            rows.forEach((name, values) -> inputs.add(row(manager, name, values)));
            return model.getBlock()
                    .forward(new ParameterStore(manager, false), inputs, false)
                    .head()
                    .toFloatArray();
        }
    }

    private static NDArray row(NDManager manager, String name, long[] values) {
        NDArray row = manager.create(values, new Shape(1, values.length));
        row.setName(name);
        return row;
    }
}

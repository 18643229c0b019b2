package dev.engram.machine.internal.networks;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A network on ONNX Runtime. Safe for many threads. */
final class OnnxNetwork {
    /** The input that is a vector for each piece, [1, pieces, width]. */
    static final String VECTORS = "vectors";

    /** Gives the graph's bytes. */
    interface Source {
        byte[] graph() throws IOException;
    }

    private final OrtSession session;

    /** @param threads how many share the work of one call; its result is the same with any number */
    OnnxNetwork(Source source, int threads) {
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            OrtEnvironment.getEnvironment().setTelemetry(false);
            options.setInterOpNumThreads(1);
            options.setIntraOpNumThreads(threads);
            // Or the helping threads would keep their processors busy between calls.
            options.addConfigEntry("session.force_spinning_stop", "1");
            // Or it would keep a plan of its memory for each length of text.
            options.setMemoryPatternOptimization(false);
            // A graph takes several times its size of the heap while it is made, so one is made at a time.
            synchronized (OnnxNetwork.class) {
                session = OrtEnvironment.getEnvironment().createSession(source.graph(), options);
            }
        } catch (IOException | OrtException | LinkageError e) {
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
        OrtEnvironment runtime = OrtEnvironment.getEnvironment();
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            if (width > 0) {
                inputs.put(VECTORS, OnnxTensor.createTensor(runtime, FloatBuffer.wrap(vectors), new long[] {
                    1, vectors.length / width, width
                }));
            }
            for (Map.Entry<String, long[]> row : rows.entrySet()) {
                inputs.put(row.getKey(), OnnxTensor.createTensor(runtime, new long[][] {row.getValue()}));
            }
            try (OrtSession.Result outputs = session.run(inputs)) {
                return ((OnnxTensor) outputs.get(0)).getFloatBuffer().array();
            }
        } catch (OrtException e) {
            throw new EngramException("A network failed: " + e.getMessage(), e);
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }
}

package dev.engram.machine.internal.networks;

import ai.djl.Device;
import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.engine.EngineException;
import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.training.ParameterStore;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** A network of the BERT kind on ONNX Runtime. Safe for many threads. */
final class OnnxNetwork {
    private final Model model;

    /** @param threads how many share the work of one call; its result is the same with any number */
    OnnxNetwork(PinnedFile file, int threads) {
        Path path = NetworkFolder.current().require(file);
        Djl.configure();
        try {
            model = Model.newInstance(file.repository(), Device.cpu(), "OnnxRuntime");
            OrtEnvironment.getEnvironment().setTelemetry(false);
            OrtSession.SessionOptions options = new OrtSession.SessionOptions();
            options.setInterOpNumThreads(1);
            options.setIntraOpNumThreads(threads);
            // Or the helping threads would keep their processors busy between calls.
            options.addConfigEntry("session.force_spinning_stop", "1");
            model.load(path, null, Map.of("sessionOptions", options));
        } catch (IOException | MalformedModelException | OrtException | EngineException | LinkageError e) {
            throw new EngramException(
                    "ONNX Runtime cannot start (" + Objects.requireNonNullElse(e.getCause(), e)
                            + "). It needs a temporary folder to unpack to, which -Djava.io.tmpdir can name.",
                    e);
        }
    }

    /** Its first output for one input. */
    float[] run(Encoding input) {
        try (NDManager manager = model.getNDManager().newSubManager()) {
            NDList inputs = new NDList(
                    row(manager, "input_ids", input.getIds()),
                    row(manager, "attention_mask", input.getAttentionMask()),
                    row(manager, "token_type_ids", input.getTypeIds()));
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

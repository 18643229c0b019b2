package dev.engram.machine.internal.networks;

import java.util.List;

/** A file of a Hugging Face repository, and the contents that it must have. */
public record PinnedFile(String repository, String path, String sha256, long bytes) {
    /** Gives passages their vectors, and the fine-tuned networks of a model the weights that they start from. */
    public static final PinnedFile MINI_LM = new PinnedFile(
            "Xenova/all-MiniLM-L6-v2",
            "onnx/model_quantized.onnx",
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
            22_972_370);

    /** The reranker has the same vocabulary. */
    public static final PinnedFile TOKENIZER = new PinnedFile(
            "Xenova/all-MiniLM-L6-v2",
            "tokenizer.json",
            "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            711_661);

    public static final PinnedFile RERANKER = new PinnedFile(
            "cross-encoder/ms-marco-MiniLM-L6-v2",
            "onnx/model_quint8_avx2.onnx",
            "c80a8b34256ea453093d612e3ac48d3d965a0c0a48c7906709af8b8e28461bf9",
            23_200_716);

    public static final List<PinnedFile> ALL = List.of(MINI_LM, TOKENIZER, RERANKER);

    /** Its place in a folder of networks. */
    public String name() {
        return repository + "/" + path;
    }
}

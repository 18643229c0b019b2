package dev.engram.machine.internal.networks;

import java.io.IOException;
import java.nio.file.Files;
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

    static final PinnedFile RERANKER = new PinnedFile(
            "cross-encoder/ms-marco-MiniLM-L6-v2",
            "onnx/model_quint8_avx2.onnx",
            "c80a8b34256ea453093d612e3ac48d3d965a0c0a48c7906709af8b8e28461bf9",
            23_200_716);

    static final PinnedFile READER = new PinnedFile(
            "deepset/tinyroberta-squad2",
            "model.safetensors",
            "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
            326_133_904);

    static final PinnedFile READER_TOKENIZER = new PinnedFile(
            "deepset/tinyroberta-squad2",
            "tokenizer.json",
            "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
            1_355_881);

    static final PinnedFile VERIFIER = new PinnedFile(
            "cross-encoder/nli-deberta-v3-xsmall",
            "model.safetensors",
            "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
            283_353_172);

    static final PinnedFile VERIFIER_TOKENIZER = new PinnedFile(
            "cross-encoder/nli-deberta-v3-xsmall",
            "tokenizer.json",
            "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
            8_656_624);

    public static final List<PinnedFile> ALL =
            List.of(MINI_LM, TOKENIZER, RERANKER, READER, READER_TOKENIZER, VERIFIER, VERIFIER_TOKENIZER);

    /** Its place in a folder of networks. */
    String name() {
        return repository + "/" + path;
    }

    /** Its contents, which are fetched first if need be. */
    byte[] read() throws IOException {
        return Files.readAllBytes(NetworkFolder.current().require(this));
    }
}

package dev.engram.machine.internal.networks;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.engine.EngineException;
import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Cuts text into the word pieces of uncased BERT, which the networks of search read. Safe for many threads. */
public final class PieceTokenizer {
    /** Of a text or a pair, with the marks around them. The rest is left out. */
    private static final int MOST_PIECES = 256;

    /** More than that many pieces take in any ordinary text. */
    private static final int MOST_CHARACTERS = 16 * MOST_PIECES;

    private static final Lazy<HuggingFaceTokenizer> SHARED = new Lazy<>(() -> load(PinnedFile.TOKENIZER, MOST_PIECES));

    private PieceTokenizer() {}

    /** Those of one word, without marks around them. */
    public static long[] pieces(String word) {
        return SHARED.get().encode(word, false, false).getIds();
    }

    /** A piece as the vocabulary spells it. */
    public static String spell(long piece) {
        return SHARED.get().decode(new long[] {piece}, false);
    }

    static Encoding encode(String text) {
        return SHARED.get().encode(start(text));
    }

    static Encoding encode(String first, String second) {
        return SHARED.get().encode(start(first), start(second));
    }

    /** The native tokenizer takes no half of a surrogate pair. */
    static String start(String text) {
        return new String(
                text.substring(0, Math.min(text.length(), MOST_CHARACTERS)).getBytes(UTF_8), UTF_8);
    }

    /** Any network's, which leaves out the pieces after so many. */
    static HuggingFaceTokenizer load(PinnedFile pinned, int most) {
        Path file = NetworkFolder.current().require(pinned);
        Djl.configure();
        try (InputStream input = Files.newInputStream(file)) {
            return HuggingFaceTokenizer.newInstance(
                    input, Map.of("padding", "false", "truncation", "true", "maxLength", Integer.toString(most)));
        } catch (IOException | EngineException e) {
            throw new EngramException(
                    "The tokenizer cannot start ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                            + "). It needs a folder to unpack to, which DJL_CACHE_DIR can name.",
                    e);
        }
    }
}

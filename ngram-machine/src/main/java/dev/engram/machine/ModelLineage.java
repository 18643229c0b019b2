package dev.engram.machine;

import dev.engram.index.EngramException;
import dev.engram.index.internal.Internal;
import dev.engram.machine.internal.domain.DomainSkill;
import dev.engram.machine.internal.english.EnglishSkill;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.networks.PinnedFile;
import dev.engram.machine.internal.networks.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which model takes the place of one that an earlier release stored. A model of format 1 gave its passages no vectors. It
 * is read as the same model with the networks named that give them, and so has a new hash, to which its spaces move.
 */
@Internal
public final class ModelLineage {
    /** The hashes of the files that come with Engram. */
    static final Map<String, String> SHIPPED = Map.of(
            "04d418df33ac4467446c7bb87f345cc5877d6e84d76e8d358ccceb59a5245e00", "english",
            "1d99cff442a74dec3053decf73cc013bf0f30cb6245b92fb2c523ac4bf7b6989", "stories");

    /** Those that releases came with, and that have been replaced. */
    private static final Map<String, String> REPLACED =
            Map.of("0dc45233640c9daa91736440cadd5ca6ceeefd058093a0d42122ebb6ab9de0db", "english");

    private static final List<PinnedFile> FOR_VECTORS = List.of(PinnedFile.MINI_LM, PinnedFile.TOKENIZER);

    private ModelLineage() {}

    /** The name of the shipped model that has a hash, or had it in a release. */
    public static Optional<String> shippedName(String hash) {
        return Optional.ofNullable(SHIPPED.getOrDefault(hash, REPLACED.get(hash)));
    }

    /** That of a shipped model as it is today. */
    public static String hashOf(String name) {
        return SHIPPED.entrySet().stream()
                .filter(model -> model.getValue().equals(name))
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    /** Whether a hash is that of a shipped model as it is today. */
    public static boolean isShipped(String hash) {
        return SHIPPED.containsKey(hash);
    }

    /** The hash that a file has once it is loaded, without loading it. One that cannot be loaded keeps its own. */
    public static String hashWhenLoaded(byte[] bytes) {
        try {
            return Sha256.hex(current(ModelFile.read(bytes, ""), bytes));
        } catch (IOException | EngramException e) {
            return Sha256.hex(bytes);
        }
    }

    /** The file as this release would write it. A model that only reads stories needs no network. */
    static byte[] current(ModelFile file, byte[] bytes) throws IOException {
        if (!PinnedFile.ALL.containsAll(file.networks())) {
            throw new EngramException(
                    "The model needs pretrained networks that this Engram does not know. Upgrade Engram.");
        }
        return embeds(file) && file.networks().isEmpty()
                ? file.naming(file.has(EnglishSkill.ENCODER) ? PinnedFile.ALL : FOR_VECTORS)
                        .toBytes()
                : bytes;
    }

    static boolean embeds(ModelFile file) {
        return file.has(EnglishSkill.ENCODER) || file.has(DomainSkill.SCHEMA);
    }

    /** The hash that a model's file had, or would have had, in format 1. */
    static String formerHash(byte[] bytes) {
        try {
            return Sha256.hex(ModelFile.read(bytes, "").naming(List.of()).toBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

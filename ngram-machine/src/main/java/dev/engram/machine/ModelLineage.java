package dev.engram.machine;

import static java.util.Objects.requireNonNull;

import dev.engram.index.EngramException;
import dev.engram.index.internal.Internal;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.networks.PinnedFile;
import dev.engram.machine.internal.networks.Sha256;
import dev.engram.machine.internal.skills.DomainSkill;
import dev.engram.machine.internal.skills.EnglishSkill;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which model takes the place of one that an earlier release stored. A model of format 1 gave its passages no vectors, and
 * its English facts did not join. It is read as the same model with the networks named that give vectors, and with today's English
 * encoder, which users never teach. So it has a new hash, to which its spaces move.
 */
@Internal
public final class ModelLineage {
    /** The hashes of the files that come with Engram. */
    static final Map<String, String> SHIPPED = Map.of(
            "e1d8aa0ea8cd0703c39790fa8a7ad18b00b092187c737c21b1e6057342cab5a2", "english",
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
        if (!embeds(file) || !file.networks().isEmpty()) {
            return bytes;
        }
        if (!file.has(EnglishSkill.ENCODER)) {
            return file.naming(FOR_VECTORS).toBytes();
        }
        try (InputStream english = requireNonNull(Model.class.getResourceAsStream(Model.DEFAULT + ".model"))) {
            byte[] encoder =
                    ModelFile.read(english.readAllBytes(), Model.DEFAULT).bytes(EnglishSkill.ENCODER);
            return file.naming(PinnedFile.ALL)
                    .remove(EnglishSkill.ENTRIES)
                    .putBytes(EnglishSkill.ENCODER, encoder)
                    .toBytes();
        }
    }

    static boolean embeds(ModelFile file) {
        return file.has(EnglishSkill.ENCODER) || file.has(DomainSkill.SCHEMA);
    }
}

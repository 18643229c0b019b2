package dev.engram.machine.internal.model;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.engram.index.EngramException;
import dev.engram.machine.internal.networks.PinnedFile;
import dev.engram.machine.internal.networks.Sha256;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A model file: a ZIP archive of JSON and safetensors entries. The first entry holds the format version, and from format 2 on the
 * pretrained networks that the model needs. The archive's
 * comment, which is the file's last 64 bytes, is the SHA-256 of all before it. Entries are stored uncompressed and
 * undated, so the same entries always make the same bytes.
 */
public final class ModelFile {
    public static final int FORMAT = 2;

    /** The most that a file may take. */
    public static final int MAX_BYTES = 256 << 20;

    public static final String PROVENANCE = "provenance.json";

    private static final int SEAL = 64;
    private static final String MANIFEST = "engram-model.json";
    private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    private static final Map<String, Integer> WITHOUT_NETWORKS = Map.of("format", 1);

    private record Manifest(int format, @Nullable List<PinnedFile> networks) {}

    private final Map<String, byte[]> entries = new LinkedHashMap<>();

    private ModelFile() {}

    public static ModelFile create() {
        return new ModelFile().put(MANIFEST, WITHOUT_NETWORKS);
    }

    /** The pretrained networks that it names. */
    public List<PinnedFile> networks() throws IOException {
        return Objects.requireNonNullElse(get(MANIFEST, Manifest.class).networks(), List.of());
    }

    /** A copy that names these networks.  */
    public ModelFile naming(List<PinnedFile> networks) {
        return copy().put(MANIFEST, new Manifest(FORMAT, networks));
    }

    /**
     * Unpacks a file, once its checksum and its format version are found good.
     *
     * @param origin names the file in messages
     * @throws IOException if it is damaged, or no model at all
     */
    public static ModelFile read(byte[] bytes, String origin) throws IOException {
        if (bytes.length < SEAL || !Arrays.equals(bytes, bytes.length - SEAL, bytes.length, seal(bytes), 0, SEAL)) {
            throw new IOException("its checksum does not match");
        }
        ModelFile file = new ModelFile();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            int room = bytes.length;
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                byte[] content = zip.readNBytes(room + 1);
                room -= content.length;
                if (room < 0) {
                    throw new IOException("its entries are compressed");
                }
                file.entries.put(entry.getName(), content);
            }
        }
        int format = JSON.readTree(file.bytes(MANIFEST)).path("format").asInt();
        if (format > FORMAT) {
            throw new EngramException("The model " + origin + " is of format " + format
                    + ", and this Engram reads formats up to " + FORMAT + ". Upgrade Engram.");
        }
        return file;
    }

    /** One with the same entries, which can be changed apart from this one. */
    public ModelFile copy() {
        ModelFile copy = new ModelFile();
        copy.entries.putAll(entries);
        return copy;
    }

    /** Adds an entry as JSON. */
    public ModelFile put(String name, Object value) {
        try {
            entries.put(name, JSON.writeValueAsBytes(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    public ModelFile putPart(String name, SavedNetwork part) {
        put(name + "/vocabulary.json", part.vocabulary());
        entries.put(name + "/weights.safetensors", part.weights());
        return this;
    }

    public ModelFile putBytes(String name, byte[] content) {
        entries.put(name, content);
        return this;
    }

    public boolean has(String name) {
        return entries.containsKey(name);
    }

    public boolean hasPart(String name) {
        return has(name + "/weights.safetensors");
    }

    /** Takes out the entries whose names start so. */
    public ModelFile remove(String prefix) {
        entries.keySet().removeIf(name -> name.startsWith(prefix));
        return this;
    }

    public <T> T get(String name, Class<T> type) throws IOException {
        return JSON.readValue(bytes(name), type);
    }

    public SavedNetwork part(String name) throws IOException {
        return new SavedNetwork(
                List.of(get(name + "/vocabulary.json", String[].class)), bytes(name + "/weights.safetensors"));
    }

    /** The contents of the entries whose names start so, one after another. */
    public byte[] concatenate(String... prefixes) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        entries.forEach((name, content) -> {
            if (List.of(prefixes).stream().anyMatch(name::startsWith)) {
                all.writeBytes(content);
            }
        });
        return all.toByteArray();
    }

    public byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                ZipEntry header = new ZipEntry(entry.getKey());
                header.setTimeLocal(NO_TIME);
                header.setMethod(ZipEntry.STORED);
                header.setSize(entry.getValue().length);
                CRC32 checksum = new CRC32();
                checksum.update(entry.getValue());
                header.setCrc(checksum.getValue());
                zip.putNextEntry(header);
                zip.write(entry.getValue());
            }
            zip.setComment(" ".repeat(SEAL));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] file = bytes.toByteArray();
        System.arraycopy(seal(file), 0, file, file.length - SEAL, SEAL);
        return file;
    }

    private static byte[] seal(byte[] file) {
        return Sha256.hex(Arrays.copyOf(file, file.length - SEAL)).getBytes(StandardCharsets.US_ASCII);
    }

    public byte[] bytes(String name) throws IOException {
        byte[] content = entries.get(name);
        if (content == null) {
            throw new IOException("it has no " + name);
        }
        return content;
    }
}

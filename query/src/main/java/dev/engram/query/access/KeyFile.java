package dev.engram.query.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.SpacePatterns;
import dev.engram.ingest.io.FileFailure;
import dev.engram.ingest.io.Lines;
import dev.engram.ingest.json.JsonFields;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * API keys, a JSON object a line. Only a key's SHA-256 is kept. That is enough, because a key is 256 random bits and no
 * password.
 */
public final class KeyFile {
    private record Entry(Grant grant, String digest) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Path path;

    private KeyFile(Path path) {
        this.path = path;
    }

    /** One malformed line refuses the whole file. */
    public static KeyFile read(Path path) {
        KeyFile file = new KeyFile(path);
        try (InputStream input = Files.newInputStream(path)) {
            Lines.forEach(
                    input,
                    path.toString(),
                    problem -> {
                        throw new EngramException(problem);
                    },
                    (line, number) -> {
                        if (!line.isBlank()) {
                            file.entries.add(entry(JsonFields.parse(line)));
                        }
                    });
        } catch (IOException e) {
            throw new EngramException(path + ": " + FileFailure.reason(e), e);
        }
        return file;
    }

    public static KeyFile readOrEmpty(Path path) {
        return Files.exists(path) ? read(path) : new KeyFile(path);
    }

    public List<Grant> grants() {
        return entries.stream().map(Entry::grant).toList();
    }

    /** Takes the same time whichever key this is, and however much of it is right. */
    public Optional<Grant> grantOf(String key) {
        byte[] digest = digest(key).getBytes(UTF_8);
        Grant found = null;
        for (Entry entry : entries) {
            found = MessageDigest.isEqual(digest, entry.digest().getBytes(UTF_8)) ? entry.grant() : found;
        }
        return Optional.ofNullable(found);
    }

    /** Saves a new key and returns it, which nothing can do again. */
    public String add(Grant grant) {
        if (grants().stream().anyMatch(other -> other.name().equals(grant.name()))) {
            throw new EngramException(path + " already has a key named " + grant.name() + ".");
        }
        String key = newKey();
        entries.add(new Entry(grant, digest(key)));
        save();
        return key;
    }

    static String newKey() {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        return "engram_" + Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
    }

    public void remove(String name) {
        if (!entries.removeIf(entry -> entry.grant().name().equals(name))) {
            throw new EngramException(path + " has no key named " + name + ".");
        }
        save();
    }

    /** By renaming, because a running service may read the file at any moment. */
    private void save() {
        List<String> lines = new ArrayList<>();
        for (Entry entry : entries) {
            ObjectNode json = JsonNodeFactory.instance
                    .objectNode()
                    .put("name", entry.grant().name())
                    .put("right", entry.grant().right().toString());
            entry.grant().spaces().patterns().forEach(json.putArray("spaces")::add);
            lines.add(json.put("sha256", entry.digest()).toString());
        }
        try {
            Path draft = Files.write(path.resolveSibling(path.getFileName() + ".new"), lines);
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new EngramException("Cannot write " + path + ": " + FileFailure.reason(e), e);
        }
    }

    private static Entry entry(JsonFields line) {
        Right right = Stream.of(Right.values())
                .filter(known -> known.toString().equals(line.text("right")))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("\"right\" must be read, write or admin"));
        String digest = Objects.toString(line.text("sha256"), "");
        if (!digest.matches("\\p{XDigit}{64}")) {
            throw new InvalidInputException("\"sha256\" must be 64 hexadecimal digits");
        }
        List<String> spaces = JsonFields.labels(line.object().path("spaces"), "\"spaces\" must be a list of names");
        return new Entry(
                new Grant(Objects.toString(line.text("name"), ""), right, new SpacePatterns(spaces)),
                digest.toLowerCase(Locale.ROOT));
    }

    private static String digest(String key) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(key.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}

package dev.engram.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A running service. Any thread may use it, and each read sees this client's earlier writes. */
public final class EngramClient {
    private final Connection connection;

    /** With the key that {@code ENGRAM_KEY} has, if any. */
    public EngramClient(String url) {
        this(url, System.getenv("ENGRAM_KEY"));
    }

    public EngramClient(String url, @Nullable String key) {
        connection = new Connection(url, key == null || key.isBlank() ? null : key.strip());
    }

    /** A user is a space. No two ids have the same. */
    public Memory user(String id) {
        if (id.isBlank() || !UTF_8.newEncoder().canEncode(id)) {
            throw new IllegalArgumentException("A user's id must not be empty, or have half a character.");
        }
        StringBuilder name = new StringBuilder("user-");
        for (byte unit : id.getBytes(UTF_8)) {
            boolean isPlain = unit > 0 && (Character.isLetterOrDigit(unit) || ".@:-".indexOf(unit) >= 0);
            name.append(
                    isPlain ? Character.toString(unit) : "_" + HexFormat.of().toHexDigits(unit));
        }
        return new Memory(connection, name.toString(), id);
    }

    public Memory space(String name) {
        return new Memory(connection, name, null);
    }
}

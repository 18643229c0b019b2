package dev.engram.index.internal.store;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash that stores and backups use. */
public final class Digests {
    private Digests() {}

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}

package dev.engram.index.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Hides an id behind a keyed hash. A stream must remember that an id was deleted, and only one who has both the secret
 * and the id can tell that from its sealed form.
 */
public final class Seal {
    /** A control character, which no id has. */
    static final String MARK = "\u001F";

    private static final String ALGORITHM = "HmacSHA256";
    private static final int BYTES = 16;

    private final String secret;
    private final Mac mac;

    public Seal(String secret) {
        this.secret = secret;
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every JVM has " + ALGORITHM, e);
        }
    }

    public static String newSecret() {
        byte[] bytes = new byte[2 * BYTES];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public static boolean isSealed(String id) {
        return id.startsWith(MARK);
    }

    /** What stands for an id. It differs from space to space. */
    public synchronized String of(String space, String id) {
        return isSealed(id)
                ? id
                : MARK + HexFormat.of().formatHex(mac.doFinal((space + "/" + id).getBytes(UTF_8)), 0, BYTES);
    }

    String secret() {
        return secret;
    }
}

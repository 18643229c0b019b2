package dev.engram.query.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.EngramException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Whom a service takes requests from: the holders of keys, or else anyone who is no foreign web page. */
public final class Access {
    private static final Logger LOG = Logger.getLogger(Access.class);

    /** A page can have its own name resolve to this machine. It cannot do that with an address, or with localhost. */
    private static final Pattern NOT_REBINDABLE = Pattern.compile("localhost|\\d+(\\.\\d+){3}|\\[[\\p{XDigit}:.]+]");

    private final @Nullable Path file;
    private final List<String> hosts;
    private final @Nullable String ownKey;
    private volatile @Nullable KeyFile keys;

    private Access(@Nullable Path file, List<String> hosts, @Nullable String ownKey) {
        this.ownKey = ownKey;
        this.file = file;
        this.hosts = hosts;
        keys = file == null ? null : KeyFile.read(file);
    }

    public static Access byKeys(Path file) {
        return new Access(file, List.of(), null);
    }

    /** One new key, with every right, which is in no file of keys. */
    public static Access byOwnKey() {
        return new Access(null, List.of(), KeyFile.newKey());
    }

    /** No keys. The hosts are the names that it may be reached by, besides localhost and addresses. */
    public static Access open(List<String> hosts) {
        return new Access(
                null, hosts.stream().map(host -> host.toLowerCase(Locale.ROOT)).toList(), null);
    }

    public @Nullable String ownKey() {
        return ownKey;
    }

    public boolean needsKeys() {
        return file != null || ownKey != null;
    }

    public Optional<Grant> grantOf(String key) {
        if (ownKey != null && MessageDigest.isEqual(key.getBytes(UTF_8), ownKey.getBytes(UTF_8))) {
            return Optional.of(Grant.EVERYTHING);
        }
        return Optional.ofNullable(keys).flatMap(known -> known.grantOf(key));
    }

    /** Reads the keys again. While that fails none is taken, because the edit may have been to revoke one. */
    public void refresh() {
        try {
            keys = file == null ? null : KeyFile.read(file);
        } catch (EngramException e) {
            if (keys != null) {
                LOG.error("Every key is refused until this is mended: " + e.getMessage());
            }
            keys = null;
        }
    }

    /** Why a request with no key is foreign, if it is. The host is as in the header, with any port. */
    public Optional<String> refusal(String host, @Nullable String origin) {
        String name = host.replaceFirst(":\\d*$", "").toLowerCase(Locale.ROOT);
        if (!name.isEmpty() && !NOT_REBINDABLE.matcher(name).matches() && !hosts.contains(name)) {
            return Optional.of("The Host header names another machine. Start the service with --keys, or with"
                    + " --allow-host and that name.");
        }
        return origin == null || origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host)
                ? Optional.empty()
                : Optional.of("The Origin header names another site, and this service has no keys.");
    }
}

package dev.engram.machine.internal.networks;

import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hugging Face, or the mirror and the proxy that the environment names, in the variables that its own clients read. */
record Hub(Map<String, String> environment) {
    private static final int PATIENCE_MILLISECONDS = 60_000;

    URI address(PinnedFile file) {
        String endpoint = variable("HF_ENDPOINT").orElse("https://huggingface.co");
        return URI.create(endpoint.replaceFirst("/+$", "") + "/" + file.repository() + "/resolve/main/" + file.path());
    }

    InputStream open(PinnedFile file) throws IOException {
        if (variable("HF_HUB_OFFLINE")
                .filter(value -> value.matches("(?i)1|on|yes|true"))
                .isPresent()) {
            throw new IOException("HF_HUB_OFFLINE is set");
        }
        URI address = address(file);
        if (!String.valueOf(address.getScheme()).matches("https?") || address.getHost() == null) {
            throw new IOException("HF_ENDPOINT is not an address such as https://huggingface.co");
        }
        Optional<URI> proxy = proxyFor(address);
        HttpURLConnection connection = (HttpURLConnection)
                (proxy.isEmpty()
                        ? address.toURL().openConnection()
                        : address.toURL().openConnection(through(proxy.get())));
        proxy.map(URI::getUserInfo).ifPresent(login -> connection.setAuthenticator(authenticator(login)));
        connection.setConnectTimeout(PATIENCE_MILLISECONDS / 4);
        connection.setReadTimeout(PATIENCE_MILLISECONDS);
        if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
            throw new IOException("the server answered " + connection.getResponseCode());
        }
        return connection.getInputStream();
    }

    /** If there is none, Java's own settings apply, such as {@code https.proxyHost}. */
    private Optional<URI> proxyFor(URI address) {
        boolean isExempt = Stream.of(variable("NO_PROXY").orElse("").split("[,\\s]+"))
                .map(host -> host.replaceFirst("^\\*?\\.", ""))
                .anyMatch(host -> host.equals("*") || ("." + address.getHost()).endsWith("." + host));
        return variable(address.getScheme().toUpperCase(Locale.ROOT) + "_PROXY")
                .filter(proxy -> !isExempt)
                .map(proxy -> URI.create(proxy.contains("://") ? proxy : "http://" + proxy));
    }

    private static Proxy through(URI proxy) {
        return new Proxy(
                Proxy.Type.HTTP,
                InetSocketAddress.createUnresolved(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()));
    }

    private static Authenticator authenticator(String login) {
        // Java would not answer a proxy that asks for a password before it opens a tunnel.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
        String[] parts = login.split(":", 2);
        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == RequestorType.PROXY
                        ? new PasswordAuthentication(parts[0], (parts.length > 1 ? parts[1] : "").toCharArray())
                        : null;
            }
        };
    }

    private Optional<String> variable(String name) {
        return Stream.of(name, name.toLowerCase(Locale.ROOT))
                .flatMap(spelling -> Stream.ofNullable(environment.get(spelling)))
                .filter(value -> !value.isBlank())
                .findFirst();
    }
}

package dev.engram.machine.internal.networks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkFolderTest {
    private static final byte[] WEIGHTS = "weights ".repeat(200_000).getBytes(UTF_8);
    private static final PinnedFile FILE =
            new PinnedFile("maker/net", "onnx/net.onnx", Sha256.hex(WEIGHTS), WEIGHTS.length);

    @TempDir
    Path folder;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private volatile byte[] served = WEIGHTS;
    private HttpServer hub;

    @BeforeEach
    void startHub() throws IOException {
        hub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hub.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(200, served.length);
            exchange.getResponseBody().write(served);
            exchange.close();
        });
        hub.start();
    }

    @AfterEach
    void stopHub() {
        hub.stop(0);
    }

    @Test
    void aFileIsFetchedOnceHoweverManyWantIt() {
        List<Path> places = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> folder().require(FILE), task -> new Thread(task).start()))
                .limit(4)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(places).allSatisfy(place -> assertThat(place).hasBinaryContent(WEIGHTS));
        assertThat(requests).containsExactly("/maker/net/resolve/main/onnx/net.onnx");
        assertThat(notices.get(0)).contains("maker/net/onnx/net.onnx", "1.6 MB");
        assertThat(notices).last().isEqualTo("  100%");
    }

    @Test
    void whatAKillOrDamageLeftIsReplaced() throws IOException {
        Path place = folder.resolve(FILE.name());
        Files.createDirectories(place.getParent());
        Files.write(place, new byte[WEIGHTS.length]);
        Files.write(place.resolveSibling("net.onnx.partial"), new byte[2 * WEIGHTS.length]);

        assertThat(folder().require(FILE)).hasBinaryContent(WEIGHTS);
        assertThat(place.getParent().toFile().list()).containsExactly("net.onnx");
    }

    @Test
    void otherBytesAreNotKept() {
        served = new byte[WEIGHTS.length];
        assertThatThrownBy(() -> folder().require(FILE)).hasMessageContaining(FILE.sha256());
        served = Arrays.copyOf(WEIGHTS, 1000);
        assertThatThrownBy(() -> folder().require(FILE)).hasMessageContaining("cut short");

        assertThat(folder.resolve(FILE.name()).getParent()).isEmptyDirectory();
    }

    @Test
    void offlineTheErrorSaysWhatToGetAndWhereToPutIt() {
        assertThatThrownBy(() -> folder("HF_HUB_OFFLINE", "1").require(FILE))
                .isInstanceOf(EngramException.class)
                .hasMessageContainingAll(
                        address() + "/maker/net/resolve/main/onnx/net.onnx",
                        folder.resolve(FILE.name()).toString(),
                        "models pull");
        assertThat(requests).isEmpty();
    }

    @Test
    void aProxyIsUsedUnlessTheHostIsExempt() throws IOException {
        Files.delete(folder("http_proxy", address()).require(FILE));
        folder("http_proxy", address(), "NO_PROXY", "example.org, 127.0.0.1").require(FILE);

        // Only a proxy is sent the whole address.
        assertThat(requests)
                .extracting(request -> request.startsWith("http://"))
                .containsExactly(true, false);
    }

    private String address() {
        return "http://127.0.0.1:" + hub.getAddress().getPort();
    }

    private NetworkFolder folder(String... more) {
        Map<String, String> environment =
                new HashMap<>(Map.of("ENGRAM_MODELS", folder.toString(), "HF_ENDPOINT", address() + "/"));
        for (int i = 0; i < more.length; i += 2) {
            environment.put(more[i], more[i + 1]);
        }
        return new NetworkFolder(environment, notices::add);
    }
}

package dev.engram.machine.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.internal.passages.Vector;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Embedder;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PassageNetworkTest {
    private static final List<String> TEXTS = List.of(
            "Ada: The kiln cracked, so the firing is off.",
            "Bo: A heron nests behind the old mill pond.",
            "ยินดีต้อนรับ",
            "The tide turned at noon, and the ferry could sail again. ".repeat(8),
            "Ada: The kiln cracked, so the firing is off.");

    @Test
    void aShortPassageGetsNearlyMiniLmsVectorAndALongOneJustThat() {
        List<Optional<Vector>> vectors = PassageNetwork.embed(TEXTS, Backend.CPU);

        assertThat(vectors.get(0).orElseThrow().cosine(whole(0))).isGreaterThan(0.8);
        assertThat(vectors.get(0).orElseThrow().cosine(whole(1))).isLessThan(0.4);
        assertThat(vectors.get(2)).isEmpty();
        assertThat(vectors.get(3)).contains(whole(3));
    }

    @Test
    void aVectorDoesNotDependOnTheTextsBesideIt() {
        assertThat(PassageNetwork.embed(TEXTS, Backend.CPU))
                .isEqualTo(TEXTS.stream()
                        .map(text ->
                                PassageNetwork.embed(List.of(text), Backend.CPU).get(0))
                        .toList());
    }

    @Test
    void aGpusGraphsGiveNearlyTheSame() {
        List<Vector> own = PassageNetwork.embed(TEXTS, Backend.CPU).stream()
                .flatMap(Optional::stream)
                .toList();

        assertThat(PassageNetwork.embed(TEXTS, Backend.LIKE_A_GPU).stream()
                        .flatMap(Optional::stream)
                        .toList())
                .zipSatisfy(
                        own, (half, eighth) -> assertThat(half.cosine(eighth)).isGreaterThan(0.97));
    }

    private static Vector whole(int text) {
        return Embedder.embedAtOnce(TEXTS.get(text)).orElseThrow();
    }
}

package dev.engram.machine.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.internal.passages.Vector;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Embedder;
import dev.engram.machine.internal.networks.PieceTokenizer;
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
    void aPassageGetsNearlyMiniLmsVector() {
        List<Optional<Vector>> vectors = PassageNetwork.embed(TEXTS, Backend.CPU);

        assertThat(vectors.get(0).orElseThrow().cosine(whole(0))).isGreaterThan(0.8);
        assertThat(vectors.get(0).orElseThrow().cosine(whole(1))).isLessThan(0.4);
        assertThat(vectors.get(2)).isEmpty();
        assertThat(vectors.get(3).orElseThrow().cosine(whole(3))).isGreaterThan(0.8);
    }

    @Test
    void aSearchGetsMiniLmsOwnVector() {
        assertThat(PassageNetwork.embedSearch(TEXTS.get(0))).contains(whole(0));
        assertThat(PassageNetwork.embedSearch(TEXTS.get(2))).isEmpty();
    }

    @Test
    void aRareWordAtAParagraphsEndIsInItsGist() {
        String paragraph = "We met in the old hall and went over the plan for next year, which has not changed much. "
                + "Most of the group would like more time, but some think that work should start as soon as we can. "
                + "There was a long talk about money, about who does what, and about how often we should all meet. "
                + "Last came news of the telescope.";

        assertThat(Gist.pieces(paragraph)).hasSizeLessThanOrEqualTo(48).contains(PieceTokenizer.pieces("telescope"));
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
        return Vector.toward(Embedder.states(TEXTS.get(text)));
    }
}

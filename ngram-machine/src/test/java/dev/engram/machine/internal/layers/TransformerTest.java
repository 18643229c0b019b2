package dev.engram.machine.internal.layers;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.ndarray.NDArray;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TransformerTest {
    @Test
    void wordPiecesKeepTheirPlacesWhateverTheCaseAndTheAccents() {
        List<WordPieces.Piece> composed = WordPieces.split("Café INC-1042", 99);
        List<WordPieces.Piece> decomposed = WordPieces.split("cafe\u0301 inc-1042", 99);

        assertThat(decomposed)
                .map(WordPieces.Piece::id)
                .isEqualTo(composed.stream().map(WordPieces.Piece::id).toList());
        assertThat(composed.stream().filter(WordPieces.Piece::first))
                .map(piece -> "Café INC-1042".substring(piece.start(), piece.end()))
                .containsExactly("Café", "INC", "-", "1042");
    }

    @Test
    void thePretrainedLayersPutParaphrasesTogether() {
        Transformer transformer = new Transformer(MiniLm.LAYERS, 2, MiniLm.INNER, 1);
        PackedTexts texts = new PackedTexts();
        for (String text : List.of(
                "The doctor bought a car.", "A physician purchased an automobile.", "The snow fell on a hill.")) {
            texts.beginText();
            texts.add(WordPieces.START, 0, List.of());
            WordPieces.split(text, 99).forEach(piece -> texts.add(piece.id(), 0, List.of()));
            texts.add(WordPieces.SEPARATOR, 0, List.of());
        }
        try (Weights weights = transformer.start(1);
                Pass pass = weights.newPass()) {
            List<NDArray> means =
                    transformer.read(pass, texts).split(new long[] {texts.start(1), texts.start(2)}).stream()
                            .map(states -> states.mean(new int[] {0}))
                            .map(mean -> mean.div(mean.norm()))
                            .toList();

            assertThat(means.get(0).dot(means.get(1)).getFloat()).isGreaterThan(0.7f);
            assertThat(means.get(0).dot(means.get(2)).getFloat()).isLessThan(0.2f);
        }
    }

    @Test
    void aFactorSurvivesACollectionBeforeTheBackwardPass() {
        try (Weights weights = Weights.learnable(1)) {
            NDArray weight = weights.put("weight", new float[] {1}, 1);
            try (Pass pass = weights.newPass()) {
                Torch.differentiate(() -> {
                    NDArray loss = pass.floats(new float[] {1}, 1)
                            .mul(weight)
                            .mul(pass.number(3))
                            .sum();
                    System.gc();
                    IntStream.range(0, 10_000).forEach(i -> pass.number(7));
                    return loss;
                });
            }
            assertThat(weight.getGradient().toFloatArray()).containsExactly(3);
        }
    }
}

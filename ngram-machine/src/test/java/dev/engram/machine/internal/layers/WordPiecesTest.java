package dev.engram.machine.internal.layers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WordPiecesTest {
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
}

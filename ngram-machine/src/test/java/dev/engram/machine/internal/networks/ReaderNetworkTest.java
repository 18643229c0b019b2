package dev.engram.machine.internal.networks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Comparator;
import org.junit.jupiter.api.Test;

class ReaderNetworkTest {
    @Test
    void theBestPieceIsTheAnswerWhateverCharactersComeBeforeIt() {
        String text = "😀 Żółć 東京 </s> The kiln stands in Hull.";

        ReaderNetwork.Piece best = Collections.max(
                ReaderNetwork.shared().read("Where does the kiln stand?", text),
                Comparator.comparingDouble(ReaderNetwork.Piece::closes));

        assertThat(text.substring(best.start(), best.end())).isEqualTo("Hull");
        assertThat(best.opens() + best.closes()).isPositive();
    }

    @Test
    void aTextThatDoesNotAnswerHasNoMargin() {
        assertThat(ReaderNetwork.shared().read("How old is the potter?", "The kiln stands in Hull."))
                .isNotEmpty()
                .allMatch(piece -> piece.opens() + piece.closes() < 0);
    }
}

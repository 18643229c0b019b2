package dev.engram.machine.internal.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReaderNetworkTest {
    @Test
    void theBestPieceIsTheAnswerWhateverCharactersComeBeforeIt() {
        String text = "😀 Żółć 東京 </s> The kiln stands in Hull.";

        ReaderNetwork.Piece best = Collections.max(
                read("Where does the kiln stand?", text), Comparator.comparingDouble(ReaderNetwork.Piece::closes));

        assertThat(text.substring(best.start(), best.end())).isEqualTo("Hull");
        assertThat(best.opens() + best.closes()).isPositive();
    }

    @Test
    void aTextThatDoesNotAnswerHasNoMargin() {
        assertThat(read("How old is the potter?", "The kiln stands in Hull."))
                .isNotEmpty()
                .allMatch(piece -> piece.opens() + piece.closes() < 0);
    }

    @Test
    void aGpusGraphReadsTextsOfOneLengthTogetherAndEachAsAProcessorDoes() {
        List<ReaderNetwork.Task> tasks = Stream.of("Hull", "Paris", "the old yard behind the mill")
                .map(place -> new ReaderNetwork.Task("Where does the kiln stand?", "The kiln stands in " + place + "."))
                .toList();

        List<List<ReaderNetwork.Piece>> halved = ReaderNetwork.shared().read(tasks, Backend.LIKE_A_GPU);

        for (int i = 0; i < tasks.size(); i++) {
            assertThat(halved.get(i))
                    .zipSatisfy(
                            read(tasks.get(i).question(), tasks.get(i).text()),
                            (half, own) -> assertThat(half.closes()).isCloseTo(own.closes(), within(1.5f)));
        }
    }

    private static List<ReaderNetwork.Piece> read(String question, String text) {
        return ReaderNetwork.shared()
                .read(List.of(new ReaderNetwork.Task(question, text)), Backend.CPU)
                .get(0);
    }
}

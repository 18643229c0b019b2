package dev.engram.training.internal.english.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RankingScoresTest {
    @Test
    void aRepeatedDocumentTakesOnePlace() {
        RankingScores scores = new RankingScores();
        scores.add(List.of("x", "x", "a", "y", "b"), Set.of("a", "b"));
        scores.add(List.of(), Set.of("c"));

        assertThat(scores.recall(2)).isEqualTo(25);
        assertThat(scores.recall(4)).isEqualTo(50);
        // (1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3)), for one of two questions.
        assertThat(scores.ndcg(10)).isCloseTo(32.546, within(0.001));
    }
}

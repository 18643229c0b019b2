package dev.engram.training.internal.english.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinearRankerTest {
    @Test
    void itFindsTheWeightsThatChoseTheEvidenceAndNoneBelowZero() {
        double[] truth = {3, 1, 0, -2};
        Random random = new Random(1);
        List<LinearRanker.Lesson> lessons = new ArrayList<>();
        for (int i = 0; i < 1500; i++) {
            List<double[]> features =
                    Stream.generate(() -> random.doubles(4).toArray()).limit(6).toList();
            // The best under Gumbel noise is a draw from the softmax.
            List<Double> noisy = features.stream()
                    .map(one -> LinearRanker.dot(one, truth) - Math.log(-Math.log(random.nextDouble())))
                    .toList();
            lessons.add(new LinearRanker.Lesson(
                    features, List.of(List.of(noisy.indexOf(Collections.max(noisy)))), 1.0 / 1500));
        }

        double[] weights = LinearRanker.fit(lessons, 4);

        assertThat(weights).containsExactly(new double[] {2.8, 0.9, 0, 0}, within(0.35));
        assertThat(weights[3]).isZero();
    }
}

package dev.engram.training.internal.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.engram.machine.ScoredToken;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Candidate;
import dev.engram.machine.internal.plan.rerank.Ranked;
import dev.engram.machine.internal.plan.rerank.Reranker;
import dev.engram.machine.internal.plan.rerank.Token;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RerankerTeachingTest {
    private static final List<String> VERBS = List.of("largest", "smallest", "first");

    @Test
    void itLearnsToOverruleAProgrammerThatIgnoresAWord() {
        Random random = new Random(1);
        List<RerankerTeaching.Graded> graded = IntStream.range(0, 90)
                .mapToObj(i -> RerankerTeaching.Graded.of(
                        beam("word" + i % 3, VERBS), one -> one.program().equals(VERBS.get(i % 3))))
                .toList();

        try (Reranker reranker = new Reranker(RerankerTeaching.teach(graded, random))) {
            List<Ranked<String>> ranked = reranker.rank(List.of(beam("word1", VERBS)));

            assertThat(ranked.get(0).candidate().program()).isEqualTo("smallest");
            assertThat(ranked.get(0).tokens()).extracting(ScoredToken::text).containsExactly("smallest", "price");
            assertThat(ranked.stream().mapToDouble(Ranked::share).sum()).isCloseTo(1, within(1e-6));
        }
    }

    @Test
    void anEnsemblePrefersWhatItsBeamsAgreeOnAndPassesOverEmptyOnes() {
        Beam<String> one = beam("word", List.of("largest", "first", "last"));
        List<RerankerTeaching.Graded> nothingToLearn = List.of(RerankerTeaching.Graded.of(one, candidate -> true));

        try (Reranker reranker = new Reranker(RerankerTeaching.teach(nothingToLearn, new Random(1)))) {
            Beam<String> empty = beam("word", List.of());
            List<Beam<String>> beams =
                    List.of(one, beam("word", List.of("first", "last")), beam("word", List.of("first", "next")), empty);

            assertThat(reranker.rank(List.of(one)).get(0).candidate().program()).isEqualTo("largest");
            assertThat(reranker.rank(beams).get(0).candidate().program()).isEqualTo("first");
            assertThat(reranker.rank(List.of(empty))).isEmpty();
        }
    }

    /** Each program is a fifth as probable as the one before. */
    private static Beam<String> beam(String word, List<String> verbs) {
        float[] attention = {0, 1};
        return new Beam<>(
                List.of("which", word),
                verbs.stream()
                        .map(verb -> new Candidate<>(
                                verb,
                                List.of(
                                        new Token(verb, verb, 0.8 * Math.pow(0.2, verbs.indexOf(verb)), attention, 1),
                                        new Token("column", "price", 1, attention, 1)),
                                List.of(verb)))
                        .toList());
    }
}

package dev.engram.training.internal.english.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.engram.machine.Answer;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerScoresTest {
    @Test
    void articlesAndEndingsDoNotCount() {
        assertThat(AnswerScores.f1("The glazed bowls and cups", List.of("plates", "glazing, bowl")))
                .isCloseTo(0.8, within(1e-9));
    }

    @Test
    void sureAnswersAreJoinedAndAGuessCountsOnlyForF1() {
        AnswerScores scores = new AnswerScores();
        scores.add(List.of(answer("bowls", 0.9), answer("cups", 0.6), answer("jugs", 0.1)), List.of("bowls, cups"));
        scores.add(List.of(answer("Hull", 0.2)), List.of("Hull"));
        scores.add(List.of(answer("Leeds", 0.7)), List.of("Hull"));
        scores.add(List.of(), List.of("Hull"));
        scores.add(List.of(answer("Hull", 0.5)), List.of());
        scores.add(List.of(answer("Hull", 0.4)), List.of());

        assertThat(scores.row()).isEqualTo("4 | 50.0 | 50.0 | 50.0 | 2 | 50.0");
    }

    @Test
    void aMemberOfAListIsRightAndAnotherDayOfTheMonthIsNot() {
        assertThat(AnswerScores.isRight("cups", List.of("bowls, cups, jugs"))).isTrue();
        assertThat(AnswerScores.isRight("3 May 2024", List.of("9 May 2024"))).isFalse();
    }

    private static Answer answer(String text, double confidence) {
        return new Answer(text, confidence, List.of(), false);
    }
}

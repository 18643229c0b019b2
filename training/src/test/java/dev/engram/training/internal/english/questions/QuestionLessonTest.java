package dev.engram.training.internal.english.questions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Use;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.relations.Catalogue;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuestionLessonTest {
    private final Everyday text = new Everyday(1, List.of("Vega", "Altair", "Deneb", "kiln", "anvil", "loom"));

    @Test
    void ofNestedPhrasesOnlyTheInnermostIsMarked() {
        QuestionLesson lesson =
                new QuestionLesson("Who pays [the *3-owner* of [Ida's *7+boat*]]?", Aim.WHAT, Amount.ONE);

        assertThat(lesson.question.text()).isEqualTo("Who pays the owner of Ida's boat?");
        assertThat(lesson.inner.stream().mapToObj(lesson.question::token)).containsExactly("Ida", "'", "s", "boat");
        assertThat(lesson.namings)
                .isEqualTo(Map.of(
                        3, new QuestionLesson.Naming(3, false, true), 8, new QuestionLesson.Naming(7, true, true)));
    }

    @Test
    void twoThingsAreTheFirstAndTheSecond() {
        assertThat(new QuestionLesson("<Who> left, {Ida Voss} <or> {Ben}?", Aim.WHICH, Amount.ONE).uses)
                .containsExactly(
                        Use.DROPPED, Use.CORE, Use.CORE, Use.FIRST, Use.FIRST, Use.DROPPED, Use.SECOND, Use.CORE);
    }

    @Test
    void composedAndWrittenQuestionsKeepNoMark() {
        Catalogue catalogue = new Catalogue(text, List.of("Red Dawn", "Acme, Inc."));
        Compositions compositions = new Compositions(catalogue, text);
        WrittenQuestions written = new WrittenQuestions(text, catalogue, new Random(1));

        for (int i = 0; i < 2000; i++) {
            QuestionLesson lesson = i % 2 == 0 ? compositions.next() : written.next();

            assertThat(lesson.question.text()).doesNotContain("*", "[", "{", "<", "~");
            assertThat(lesson.uses.contains(Use.SECOND))
                    .as(lesson.question.text())
                    .isEqualTo(lesson.aim.compares());
        }
    }

    @Test
    void aLandmarkIsOneRunOfWordsAndAfterAlwaysHasOne() {
        Recollections recollections = new Recollections(text);

        for (int i = 0; i < 5000; i++) {
            QuestionLesson lesson = recollections.next(i % 2 == 0 ? Aim.BEFORE : Aim.AFTER);
            int first = lesson.uses.indexOf(Use.FIRST);

            assertThat(lesson.uses).contains(Use.CORE).doesNotContain(Use.SECOND);
            if (first >= 0 || lesson.aim == Aim.AFTER) {
                assertThat(lesson.uses.subList(first, lesson.uses.lastIndexOf(Use.FIRST) + 1))
                        .containsOnly(Use.FIRST);
            }
        }
    }
}

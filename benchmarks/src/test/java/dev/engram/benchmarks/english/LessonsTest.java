package dev.engram.benchmarks.english;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.machine.internal.english.Aim;
import dev.engram.machine.internal.english.Framer;
import dev.engram.machine.internal.read.Bearing;
import dev.engram.training.verifier.Lesson;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LessonsTest {
    private final Everyday text = new Everyday(1, List.of("Vega", "Altair", "Deneb", "kiln", "anvil", "loom"));

    @Test
    void generatedLessonsHaveEveryBearingAndNoMarkup() {
        EverydayLessons everyday = new EverydayLessons(text);
        for (Supplier<Lesson> kind : List.<Supplier<Lesson>>of(everyday::what, everyday::whether)) {
            List<Lesson> lessons = Stream.generate(kind).limit(5000).toList();

            assertThat(lessons)
                    .allSatisfy(lesson ->
                            assertThat(lesson.text() + lesson.statement()).doesNotContain("{", "}", ";;", "#d", "*"));
            assertThat(lessons).flatMap(Lesson::bearings).contains(Bearing.values());
        }
    }

    @Test
    void aLandmarkIsOneRunOfWordsAndAfterAlwaysHasOne() {
        Recollections recollections = new Recollections(text);
        for (int i = 0; i < 5000; i++) {
            FramerLesson lesson = recollections.next(i % 2 == 0 ? Aim.BEFORE : Aim.AFTER);
            List<Framer.Use> uses = lesson.uses();
            int first = uses.indexOf(Framer.Use.LANDMARK);

            assertThat(uses).hasSameSizeAs(lesson.words()).contains(Framer.Use.CORE);
            if (first >= 0 || lesson.aim() == Aim.AFTER) {
                assertThat(uses.subList(first, uses.lastIndexOf(Framer.Use.LANDMARK) + 1))
                        .containsOnly(Framer.Use.LANDMARK);
            }
        }
    }
}

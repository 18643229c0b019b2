package dev.engram.benchmarks.english;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.machine.internal.english.Aim;
import dev.engram.machine.internal.english.Bearing;
import dev.engram.machine.internal.english.Framer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChecksTest {
    private final Everyday text = new Everyday(1, List.of("Vega", "Altair", "Deneb", "kiln", "anvil", "loom"));

    @Test
    void yesOrNoLessonsHaveEveryBearingAndNoMarkup() {
        EverydayChecks checks = new EverydayChecks(text);
        List<CheckerLesson> lessons = Stream.generate(checks::next).limit(5000).toList();

        assertThat(lessons)
                .allSatisfy(lesson -> assertThat(
                                lesson.query().question() + lesson.query().sentence())
                        .doesNotContain("{", "}", ";;", "#d", "*"));
        assertThat(lessons).flatMap(CheckerLesson::bearings).contains(Bearing.values());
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

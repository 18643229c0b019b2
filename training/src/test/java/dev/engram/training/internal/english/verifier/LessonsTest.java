package dev.engram.training.internal.english.verifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.training.internal.english.everyday.Everyday;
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
}

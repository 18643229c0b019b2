package dev.engram.training.internal.stories.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CorpusTest {
    @Test
    void wordsThatStayTogetherAreOneUnitAndOthersAreNot() {
        List<String> story = List.of("Ann Lee flew to New York.", "Bob saw Ann Lee.", "Bob flew home.", "Cy saw Bob.");

        StoryLesson lesson = lesson(new Example("Where is Ann Lee?", List.of("New York"), story));

        assertThat(lesson.story().get(0).units()).containsExactly("ann lee", "flew", "to", "new york");
        assertThat(lesson.story().get(3).units()).containsExactly("cy", "saw", "bob");
        assertThat(lesson.answers()).containsExactly("new york");
    }

    @Test
    void aLongStoryKeepsTheSentencesThatLeadOnFromItsQuestion() {
        List<String> story = new ArrayList<>(List.of("ann joined atlas", "atlas entered oslo"));
        for (int i = 0; i < 1000; i++) {
            story.add(i % 2 == 0 ? "p" + i + " joined t" + i : "t" + i + " entered c" + i);
        }

        StoryLesson lesson = lesson(new Example("where does ann work", List.of("oslo"), story));

        assertThat(lesson.story()).hasSizeLessThanOrEqualTo(Corpus.MAX_SENTENCES);
        assertThat(lesson.story().subList(0, 2))
                .extracting(Text::units)
                .containsExactly(List.of("ann", "joined", "atlas"), List.of("atlas", "entered", "oslo"));
    }

    private static StoryLesson lesson(Example example) {
        return new Corpus(List.of(example)).lessons().get(0);
    }
}

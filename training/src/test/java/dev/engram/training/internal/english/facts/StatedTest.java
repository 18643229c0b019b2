package dev.engram.training.internal.english.facts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Role;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StatedTest {
    @Test
    void aPhraseIsMarkedWithoutItsArticleAndAQualifierApartFromItsPreposition() {
        Labels labels = Stated.parse(
                        "Ida and Ben sold the mill to the Crown. || Ida ; Ben | sold | the mill | to the Crown")
                .labels();

        assertThat(new TreeMap<>(labels.frames.get(0).roles()).values())
                .containsExactly(
                        Role.SUBJECT_START,
                        Role.NONE,
                        Role.SUBJECT_START,
                        Role.RELATION,
                        Role.NONE,
                        Role.OBJECT_START,
                        Role.PREPOSITION,
                        Role.NONE,
                        Role.QUALIFIER_START,
                        Role.NONE);
    }

    @Test
    void aWordThatStandsTwiceGoesToTheFactBesideIt() {
        Labels labels = Stated.parse("Ida is here, and Ben is away. || Ben | is | away || ! Ida | is | here")
                .labels();

        assertThat(labels.frames)
                .extracting(Labels.Frame::predicate, Labels.Frame::mood)
                .containsExactly(tuple(6, Mood.ASSERTS), tuple(1, Mood.ENDS));
    }

    @Test
    void nearlyAllWrittenSentencesCanBeLearnedFrom() {
        List<String> lines = WrittenFacts.lines();

        assertThat(Stated.parse("Ida left. || Ben | left | -").labels()).isNull();
        assertThat(lines.stream()
                        .filter(line -> Stated.parse(line).labels() == null)
                        .count())
                .isLessThan(lines.size() / 50);
    }
}

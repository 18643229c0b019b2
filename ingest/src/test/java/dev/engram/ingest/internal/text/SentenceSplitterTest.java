package dev.engram.ingest.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SentenceSplitterTest {
    /** A bar marks where a sentence ends. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mary went to the kitchen.| John went home.",
                "mary went to the kitchen.| john went home.",
                "Mary went to the kitchen|\nJohn went home",
                "mary went to the kitchen|\r\njohn went home\r\n",
                "Mary went to the kitchen|\nJohn went home.",
                "Mary went to the\nkitchen.| John went\r\nhome.",
                "Mary left.| The key went to\nJohn.",
                "After a long day in the fields the key was finally given to\nJohn, who lost it.",
                "A title|\n\nmary went home.",
                "Dr. Lee met J. R. Smith, e.g. at 5 p.m. on Monday.| They left at 6 p.m.| Ann stayed.",
                "It was sent to Dr.\nLee.| He read it.",
                "We run v2.3.1 at example.org/a?b=1 now.| 5 hosts failed!| why?| Nobody knows.",
                "\"Stop!\" she said.| \"It is late.\"| He stopped.",
                "She went to room B.|\nHe went to room C.",
                "Dr. Lee of Acme Inc. paid $48,000 for v2.3 on Jan. 5.| It cost $1.50 at Veltra Inc.| We took v2.3.",
                "It is written in C.| The U.S. Army took 5 ms.| Ms. Roe left.",
                "It was sold to Acme Inc.\nin 2019.",
                "Ann: the launch has been moved to the end of next week I think|\nBob: fine by me.",
                "09:14 the deploy of the billing service to production has begun|\n09:20 it is done.",
                "A wrapped sentence can also go without a stop, and end its\nparagraph all the same",
                "The server listens on the port of\n80.| Ann said so.",
                "Pack these: 1. a map, 2. a rope and 3. a lamp.| Ida is 3.| Bo is 4.",
                "Send it to Ste. 4 of Pirelli S.p.A. in Milan.| The album Help! was a hit.| Thanks!| see you",
                "他去了厨房。|她回家了。",
                "😀 Zoë went home.|\u00a0Åke stayed."
            })
    void findsTheMarkedSentences(String marked) {
        List<String> expected = List.of(marked.split("\\|")).stream()
                .map(s -> s.replace('\u00a0', ' ').strip())
                .toList();
        assertThat(sentences(marked.replace("|", ""))).isEqualTo(expected);
    }

    @Test
    void leavesOutListMarkersAndRules() {
        assertThat(sentences("1. Mary went home\n2. john left.\n-----\n- Ann stayed"))
                .containsExactly("Mary went home", "john left.", "Ann stayed");
    }

    @Test
    void cutsAnEndlessSentenceWithoutLosingAWord() {
        String text = "word ".repeat(3000).strip();
        assertThat(sentences(text)).allMatch(sentence -> sentence.length() <= SentenceSplitter.MAX_LENGTH);
        assertThat(String.join(" ", sentences(text))).isEqualTo(text);
    }

    @Test
    void sectionsGiveBackTheTextAndItsSentences() {
        Random random = new Random(1);
        String[] pieces = {"Mary went to the\nkitchen. ", "john left.\n", "😀 Zoë ran. ", "\n\nNo stop here\n\n"};
        StringBuilder text = new StringBuilder();
        while (text.length() < 5 * Section.SIZE) {
            text.append(pieces[random.nextInt(pieces.length)]);
        }
        List<Section> sections = new ArrayList<>();
        PlainText plain = new PlainText(sections::add);
        plain.append(text.toString());
        plain.finish();

        assertThat(sections).hasSizeGreaterThan(3).filteredOn(Section::last).hasSize(1);
        assertThat(String.join("", sections.stream().map(Section::text).toList()))
                .isEqualTo(text.toString());
        assertThat(sections.stream().flatMap(section -> cut(section.text(), section.sentences()).stream()))
                .containsExactlyElementsOf(sentences(text.toString()));
    }

    static List<String> cut(String text, List<Span> spans) {
        return spans.stream()
                .map(span -> text.substring(span.start(), span.end()))
                .toList();
    }

    private static List<String> sentences(String text) {
        return cut(text, SentenceSplitter.split(text));
    }
}

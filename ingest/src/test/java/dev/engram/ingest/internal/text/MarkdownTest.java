package dev.engram.ingest.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.tables.Tabulation;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
    private static final String SOURCE = """
            ---
            author: Ann
            ---
            # The *house*

            **Mary** went to the
            [kitchen](https://example.org/k). Tom &amp; Ann\\_B left. `John` went *home.*

            - Ann went to the garden
            - Bob got the milk

            ```text
            Mary went to the cellar.
            ```

            | who | where |
            |-----|-------|
            """;

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void readsProseWithoutMarkupAndPlacesItInTheSource(String ending) {
        String source = SOURCE.replace("\n", ending);
        Article markdown = read(source);

        assertThat(markdown.title()).isEqualTo("The house");
        assertThat(markdown.sentences())
                .extracting(Span::wording)
                .filteredOn(wording -> !wording.isEmpty())
                .containsExactly(
                        "Mary went to the kitchen.",
                        "Tom & Ann_B left.",
                        "John went home.",
                        "Ann went to the garden",
                        "Bob got the milk");
        assertThat(SentenceSplitterTest.cut(source, markdown.sentences()))
                .containsExactly(
                        "author: Ann",
                        "The *house*",
                        "**Mary** went to the" + ending + "[kitchen](https://example.org/k).",
                        "Tom &amp; Ann\\_B left.",
                        "`John` went *home.*",
                        "Ann went to the garden",
                        "Bob got the milk",
                        "Mary went to the cellar.",
                        "| who | where |");
    }

    @Test
    void putsSentencesUnderHeadingsAndTakesNoFactsFromWhatIsStruckOrStillToDo() {
        Article markdown = read("""
                ---
                title: House notes
                ---
                <h1 align="center">The <i>house</i></h1>
                <p>Tom &amp; <b>Ann</b> left. Bob stayed.</p>
                <!-- Bob left. -->

                Jobs
                ----

                ~~Bob~~ Ann owns the van.

                - [x] Ann moved
                  Rex
                - [ ] Bob sells the van
                """);

        assertThat(markdown.title()).isEqualTo("House notes");
        assertThat(Shown.of(markdown))
                .containsExactly(
                        "(title: House notes)",
                        "(The <i>house)",
                        "The house > Tom & Ann left.",
                        "The house > Bob stayed.",
                        "(Jobs)",
                        "Jobs > Ann owns the van.",
                        "Jobs > Ann moved Rex",
                        "Jobs > (Bob sells the van)");
    }

    @Test
    void refusesEndlessNesting() {
        assertThatThrownBy(() -> read(">".repeat(200_000) + " a")).hasMessageContaining("nested too deeply");
    }

    @Test
    void sentencesOfAnyMarkupAreInOrderAndInsideTheSource() {
        Random random = new Random(2);
        String[] pieces =
                "a|Bc|. |.|\n|\n\n|*|**|`|```|\\|&amp;|&#x1F600;|[|](u)|![|> |- |# |<b>|<div>|</div>|<h1>|<table>|<td>|<pre>|~~|[ ] |\t|    |😀|。|<a@b.c>"
                        .split("\\|", -1);
        for (int round = 0; round < 5000; round++) {
            StringBuilder source = new StringBuilder();
            random.ints(25, 0, pieces.length).forEach(piece -> source.append(pieces[piece]));
            int end = 0;
            for (Span span : read(source.toString()).sentences()) {
                assertThat(span.start()).as("%s", source).isBetween(end, span.end());
                end = span.end();
            }
            assertThat(end).isLessThanOrEqualTo(source.length());
        }
    }

    private static Article read(String source) {
        return Markdown.read(source, Tabulation.strict(Notation.UNSTATED));
    }
}

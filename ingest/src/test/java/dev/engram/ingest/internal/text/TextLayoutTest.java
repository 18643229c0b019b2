package dev.engram.ingest.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.tables.Tabulation;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextLayoutTest {
    private static final String README = """
            Café Sprig
            ==========

            `sprig' is a tool for the non-
            interactive download of files. É. Zoë wrote it for Acme Inc.
            in 2019. Report bugs to:

                bugs@sprig.example

            Installing
            ----------

            Run these:

                ./configure --prefix=/usr
                make install

            It needs:
              * a compiler that knows
                C99
              * GNU make

            Ann put it this way:

                The tool is small.
            """;

    @Test
    void readsAReadmeAsHeadingsProseAndCode() {
        Article article = TextLayout.read(README);

        assertThat(article.title()).isEqualTo("Café Sprig");
        assertThat(Shown.of(article))
                .containsExactly(
                        "(Café Sprig)",
                        "Café Sprig > sprig is a tool for the non-interactive download of files.",
                        "Café Sprig > É. Zoë wrote it for Acme Inc. in 2019.",
                        "Café Sprig > Report bugs to: bugs@sprig.example",
                        "(Installing)",
                        "Installing > Run these:",
                        "Installing > (./configure --prefix=/usr)",
                        "Installing > (make install)",
                        "Installing > It needs:",
                        "Installing > a compiler that knows C99",
                        "Installing > GNU make",
                        "Installing > Ann put it this way:",
                        "Installing > The tool is small.");
    }

    @Test
    void lineEndsAndDecomposedAccentsChangeNothing() {
        Article saved = TextLayout.read(
                Normalizer.normalize(README, Normalizer.Form.NFD).replace("\n", "\r\n"));

        assertThat(saved.title()).isEqualTo("Café Sprig");
        assertThat(Shown.of(saved)).isEqualTo(Shown.of(TextLayout.read(README)));
    }

    @Test
    void colourCodesAreNoPartOfASentence() {
        assertThat(Shown.of(TextLayout.read("\033[1;32mDr. Roe left.\033[0m Bob \033[31mstayed\033[0m")))
                .containsExactly("Dr. Roe left.", "Bob stayed");
    }

    @Test
    void readsReStructuredText() {
        assertThat(Shown.of(TextLayout.read("""
                        =====
                        Usage
                        =====

                        .. image:: logo.png
                           :alt: A logo.

                        Call ``run()`` as :ref:`the guide <guide>` and `PyPI <https://pypi.example>`_ say::

                           Mary went to the cellar.

                           Done.

                        .. note:: It is **slow**.

                        +-----+------+
                        | Ann | hall |
                        """)))
                .containsExactly(
                        "(Usage)",
                        "Usage > (.. image:: logo.png)",
                        "Usage > (:alt: A logo.)",
                        "Usage > Call run() as the guide and PyPI say::",
                        "Usage > (Mary went to the cellar.)",
                        "Usage > (Done.)",
                        "Usage > It is slow.",
                        "Usage > (| Ann | hall |)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '## Known bugs'                          | Known bugs
            == Known bugs ==                         | Known bugs
            ----- Known bugs -----                   | Known bugs
            KNOWN BUGS:                              | KNOWN BUGS
            2.1 Known bugs                           | 2.1 Known bugs
            sprig (1.2-3) unstable; urgency=medium   | sprig (1.2-3)
            5.4.1 (2023-01-11)                       | 5.4.1 (2023-01-11)
            * Notable changes in release 3.8 [beta]  | Notable changes in release 3.8 [beta]
            """)
    void knowsAHeadingByItsForm(String line, String heading) {
        assertThat(Shown.of(TextLayout.read(line + "\n\nIt is slow.")))
                .containsExactly("(" + line + ")", heading + " > It is slow.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ann went to the hall\n---\nBob went home",
                "INC-1042 CLOSED\n\nBob went home",
                "3.5 million people left\n\nBob went home",
                "Monday:\n\n    bob went to the hall",
                "$48,000 was paid\nBob went home"
            })
    void takesNoStatementForAHeadingOrForCode(String text) {
        assertThat(TextLayout.read(text).sentences())
                .hasSize(2)
                .allMatch(span -> !span.wording().isEmpty() && span.heading() == null);
    }

    @Test
    void headingsAndCodeSurviveBeingCutIntoSections() {
        Random random = new Random(3);
        String[] pieces = {
            "Mary went to the\nkitchen. John left.\n\n",
            "```\n" + "Ann went home.\n\n".repeat(40) + "```\n\n",
            "Type::\n\n" + "   Bob went home.\n".repeat(40) + "\n"
        };
        StringBuilder text = new StringBuilder();
        for (int i = 0; text.length() < 12 * Section.SIZE; i++) {
            text.append(i % 300 == 0 ? "## Part " + i + "\n\n" : pieces[random.nextInt(pieces.length)]);
        }
        List<String> streamed = new ArrayList<>();
        PlainText plain = new PlainText(section -> streamed.addAll(Shown.of(section.text(), section.sentences())));
        plain.append(text.toString());
        plain.finish();

        assertThat(plain.title()).isEqualTo("Part 0");
        assertThat(streamed).isEqualTo(Shown.of(TextLayout.read(text.toString())));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a", "a ", "a.", "A.", "=", "`a", "a-\n", "**a ", "a:", " ", "\n", "| ", "1.", "😀", "e\u0301"})
    @Timeout(60)
    void aHugeRunOfAnythingIsCutIntoBoundedSentences(String piece) {
        String text = "Ann left.\n\n" + piece.repeat(100_000) + "\n\nBob left.";
        for (Article article :
                List.of(TextLayout.read(text), Markdown.read(text, Tabulation.strict(Notation.UNSTATED)))) {
            assertThat(article.sentences()).allMatch(span -> span.wording().length() <= SentenceSplitter.MAX_LENGTH);
            assertThat(Shown.of(article)).startsWith("Ann left.").endsWith("Bob left.");
        }
    }

    @Test
    void sentencesOfAnyLayoutAreInOrderAndLoseNoWord() {
        Random random = new Random(4);
        String[] pieces =
                "z|Zz|ZZZ|. |:|::|\n|\n\n|\r\n|    |\t|- |1. |# |===|```|$ |.. |http://z|,|😀".split("\\|", -1);
        for (int round = 0; round < 10_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(20, 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            int end = 0;
            for (Span span : TextLayout.read(text.toString()).sentences()) {
                assertThat(span.start()).as("%s", text).isBetween(end, span.end());
                assertThat(text.substring(/* start= */ end, /* end= */ span.start()))
                        .as("%s", text)
                        .doesNotContain("Z");
                end = span.end();
            }
            assertThat(text.substring(end)).as("%s", text).doesNotContain("Z");
        }
    }
}

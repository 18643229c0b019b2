package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Shown;
import java.io.IOException;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;

class HtmlTest {
    @Test
    void readsWhatAPageShowsUnderItsHeadings() throws IOException {
        Article page = read("""
                <title>The house | Wiki</title><style>p { color: red }</style>
                <nav>Home</nav><ul><li><a href=a>Contents</a></ul>
                <h1>The house<a href=#h>¶</a></h1>
                <p><b>Mary</b>'s cat went to the
                   <a href=k>kitchen</a>. Tom &amp; <del>Bob</del> Ann left<script>alert(1)</script>
                <ul><li>Ann got the milk<li>Bob went home<br>Sam went out</ul>
                <h2>Options</h2>
                <dl><dt>--all<dd><p>It lists everything.</dl>
                <pre>Mary went to the cellar.
                  Then she left.</pre>
                <table><tr><th>who<th>where<tr><td>Ann<td><p>hall</table>
                """, UTF_8);

        assertThat(page.title()).isEqualTo("The house");
        assertThat(Shown.of(page))
                .containsExactly(
                        "(Contents)",
                        "(The house)",
                        "The house > Mary's cat went to the kitchen.",
                        "The house > Tom & Ann left",
                        "The house > Ann got the milk",
                        "The house > Bob went home",
                        "The house > Sam went out",
                        "(Options)",
                        "Options > (--all)",
                        "--all > It lists everything.",
                        "Options > (Mary went to the cellar.)",
                        "Options > (Then she left.)",
                        "Options > (who | where)",
                        "Options > (Ann | hall)");
    }

    @Test
    void readsProseThatATableOnlyLaysOut() throws IOException {
        assertThat(Shown.of(read("<table><tr><td>Menu<td><h1>News</h1><p>Ann left.</table>", UTF_8)))
                .containsExactly("Menu", "(News)", "News > Ann left.");
    }

    @Test
    void readsAPageInTheEncodingThatItNamesOrHas() throws IOException {
        assertThat(read("<meta charset=iso-8859-1>Zoë left.", ISO_8859_1).text())
                .isEqualTo("Zoë left.");
        assertThat(read("<meta charset=iso-8859-1>Zoë’s cat left.", Charset.forName("windows-1252"))
                        .text())
                .isEqualTo("Zoë’s cat left.");
        assertThat(read("Zoë left.", UTF_16).text()).isEqualTo("Zoë left.");
        assertThat(read("Zoë left.", ISO_8859_1).text()).isEqualTo("Zoë left.");
        assertThat(read("<meta charset=iso-8859-2>Łoś", Charset.forName("ISO-8859-2"))
                        .text())
                .isEqualTo("Łoś");
    }

    @Test
    void anyLineEndEndsALineOfCode() throws IOException {
        assertThat(read("<pre>a\rb\r\nc\nd</pre>", UTF_8).text()).isEqualTo("a\nb\nc\nd");
    }

    @Test
    void readsEndlessNesting() throws IOException {
        assertThat(read("<div><span>".repeat(20_000) + "Ann left.", UTF_8).text())
                .isEqualTo("Ann left.");
    }

    private static Article read(String page, Charset encoding) throws IOException {
        return Html.read(page.getBytes(encoding), Tabulation.strict(Notation.UNSTATED));
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Allowance;
import dev.engram.ingest.internal.text.Article;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** The HTML that an office file is turned into, so that {@link Html} reads them all alike. */
final class Page {
    private static final Pattern HEADING_STYLE = Pattern.compile("(?i)title|heading[ _]?(\\d)");
    private static final Pattern VERBATIM_STYLE =
            Pattern.compile("(?i)\\bcode|code\\b|preformatted|verbatim|^(?:toc|contents) ?\\d");

    final Element body = new Element("body");

    /** Footnotes and endnotes, which follow the body. */
    final Element notes = new Element("div");

    /** Headers and footers, which can be searched and give no facts. */
    final Element margins = new Element("div");

    @Nullable
    String title;

    boolean hasPictures;

    /**
     * The tag of a paragraph. Word stores the names of its own styles in English, whatever language it shows them in.
     *
     * @param styles its style's name, and those of the styles that this is based on
     * @param outline its level from 0, and 9 or more if it has none
     */
    static String tag(List<String> styles, int outline) {
        if (styles.stream().anyMatch(VERBATIM_STYLE.asPredicate())) {
            return "pre";
        }
        int level = styles.stream()
                .map(HEADING_STYLE::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(style -> style.group(1) == null ? 0 : Integer.parseInt(style.group(1)) - 1)
                .orElse(outline);
        return level < 9 ? "h" + Math.max(1, Math.min(6, level + 1)) : "p";
    }

    /** A line feed is a line break. */
    static void write(Element paragraph, String text, boolean isRaised) {
        Element target = isRaised ? paragraph.appendElement("sup") : paragraph;
        String[] lines = text.split("\n", -1);
        for (int i = 0; i < lines.length; i++) {
            if (i > 0) {
                target.appendElement("br");
            }
            target.appendText(lines[i]);
        }
    }

    Element slide(int number) {
        return body.appendElement("section").attr(Html.LOCATION, "slide " + number);
    }

    Article read(Tabulation tabulation) {
        if (hasPictures && !body.hasText()) {
            throw new InvalidInputException(
                    "this file has pictures and no text, as a scan has; run it through text recognition (OCR)");
        }
        if (notes.hasText()) {
            // As the first heading, it would pass for the title.
            body.appendElement(body.selectFirst("h1, h2, h3, h4, h5, h6") == null ? "pre" : "h1")
                    .text("Notes");
            body.appendChild(notes);
        }
        margins.select("p, pre, h1, h2, h3, h4, h5, h6").eachText().stream()
                .filter(line -> !line.matches("\\d+"))
                .distinct()
                .forEach(line -> body.appendElement("pre").text(line));
        // A cell's style does not make it a heading, nor a slide's table a layout.
        body.select("td:not(:only-child) > :is(h1, h2, h3, h4, h5, h6, pre):only-child")
                .tagName("p");
        body.forEachNode(node -> tabulation
                .allowance()
                .spend(
                        node instanceof TextNode text
                                ? (long) Allowance.CHARACTER
                                        * text.getWholeText().length()
                                : 0));
        return Html.read(body, title, tabulation);
    }
}

package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.internal.facts.Attribution;
import dev.engram.ingest.internal.extraction.Block.Kind;
import dev.engram.ingest.internal.tables.HtmlTable;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Wording;
import dev.engram.ingest.io.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** Reads the text that a page shows. It runs no script and fetches nothing. */
public final class Html implements NodeFilter {
    private static final String NOT_CONTENT =
            "script, style, template, noscript, svg, iframe, select, button, nav, [role=navigation], del, s, strike, rt,"
                    + " [hidden]:not([hidden=until-found]), [style~=(?i)display:\\s*none]:not(:has(p ~ p))";

    /** Attributes that only a {@link Page} has. The first makes a section a slide. */
    static final String LOCATION = "engram location";

    static final String MONOSPACED = "engram monospaced";

    /** So many bytes at a page's start may name its encoding. */
    private static final int HEAD = 5120;

    /** A page that names none comes out as UTF-8, and one that names Latin-1 or ASCII seldom keeps to it. */
    private static final Set<Charset> UNSPECIFIC = Set.of(UTF_8, ISO_8859_1, US_ASCII);

    /** A row that holds one of these lays out the page, and is no row of data. */
    private static final String LAYOUT = "table, h1, h2, h3, h4, h5, h6, pre, ul, ol, dl, p ~ p, br ~ br";

    private static final Set<String> BLOCKS = Set.of(
            "address",
            "article",
            "aside",
            "blockquote",
            "body",
            "caption",
            "center",
            "dd",
            "details",
            "div",
            "dl",
            "dt",
            "fieldset",
            "figcaption",
            "figure",
            "footer",
            "form",
            "h1",
            "h2",
            "h3",
            "h4",
            "h5",
            "h6",
            "header",
            "hr",
            "legend",
            "li",
            "main",
            "ol",
            "p",
            "pre",
            "section",
            "summary",
            "table",
            "td",
            "th",
            "tr",
            "ul");
    private static final Set<String> PERMALINKS = Set.of("#", "¶", "§", "🔗");
    private static final Pattern SPACES = Pattern.compile("[\\s\\u00A0]+");

    private final Blocks blocks = new Blocks();
    private final Tabulation tabulation;
    private final Deque<Kind> kinds = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private int links;
    private int preformatted;

    /** That of the last heading. */
    private int level;

    private boolean hasUnlinkedWords;

    private Html(Tabulation tabulation) {
        this.tabulation = tabulation;
        kinds.push(Kind.PROSE);
    }

    public static Article read(byte[] file, Tabulation tabulation) throws IOException {
        HtmlCost.spend(file, tabulation.allowance());
        Charset named = Jsoup.parse(new ByteArrayInputStream(file, 0, Math.min(file.length, HEAD)), null, "")
                .charset();
        Document page = Jsoup.parse(
                UNSPECIFIC.contains(named) ? IOUtils.toString(Bytes.of(file).text()) : new String(file, named));
        page.select("h1 a").stream().filter(Html::isPermalink).forEach(Element::remove);
        return read(page.body(), title(page), tabulation);
    }

    /** Of a page whose encoding something else has named, as a mail does. */
    public static Article read(String page, Tabulation tabulation) {
        HtmlCost.spend(page.getBytes(UTF_8), tabulation.allowance());
        return read(Jsoup.parse(page).body(), null, tabulation);
    }

    static Article read(Element body, @Nullable String title, Tabulation tabulation) {
        body.select(NOT_CONTENT).remove();
        body.select("a").stream().filter(Html::isPermalink).forEach(Element::remove);
        body.select("sup").stream()
                .filter(raised -> raised.text().matches("[-−]?[\\d,]+"))
                .forEach(raised -> raised.text(Wording.raised(raised.text())));
        Html html = new Html(tabulation);
        body.filter(html);
        return html.blocks.article(title);
    }

    /** A cell, with the numbers of columns and rows that it spans if those are given. */
    static Element spanning(Element cell, String columns, String rows) {
        return (Xml.number(columns, 1) > 1 ? cell.attr("colspan", columns) : cell).attr("rowspan", rows);
    }

    /** A page's title often adds the site's name to its main heading. */
    private static String title(Document page) {
        return page.select("h1").stream()
                .map(Element::text)
                .filter(heading -> !heading.isEmpty() && page.title().startsWith(heading))
                .findFirst()
                .orElse(page.title());
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode words) {
            append(words.getWholeText());
        } else if (node instanceof Element element) {
            return enter(element);
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element) {
            links -= isLink(element) ? 1 : 0;
            if (BLOCKS.contains(element.normalName())) {
                endBlock();
                kinds.pop();
                preformatted -= element.nameIs("pre") ? 1 : 0;
            }
        }
        return FilterResult.CONTINUE;
    }

    private FilterResult enter(Element element) {
        links += isLink(element) ? 1 : 0;
        if (element.nameIs("br")) {
            text.append('\n');
        } else if (BLOCKS.contains(element.normalName())) {
            endBlock();
            if (element.hasAttr(LOCATION)) {
                blocks.closeHeadings();
                blocks.attribute(0, Attribution.at(element.attr(LOCATION)));
            }
            List<Element> rows = HtmlTable.rows(element);
            if (!rows.isEmpty()) {
                blocks.addTable(element.select("caption").text(), HtmlTable.read(rows, tabulation));
                return FilterResult.SKIP_ENTIRELY;
            }
            if (element.nameIs("tr")
                    && HtmlTable.hasSeveralCells(element)
                    && element.selectFirst(LAYOUT) == null
                    && element.children().stream().noneMatch(HtmlTable::isProse)) {
                blocks.add(
                        Kind.VERBATIM,
                        element.children().stream().map(Element::text).collect(Collectors.joining(" | ")));
                return FilterResult.SKIP_ENTIRELY;
            }
            kinds.push(kindOf(element));
            level = element.normalName().matches("h[1-6]")
                    ? element.normalName().charAt(1) - '0'
                    : level;
            preformatted += element.nameIs("pre") ? 1 : 0;
        }
        return FilterResult.CONTINUE;
    }

    private Kind kindOf(Element element) {
        return switch (element.normalName()) {
            case "h1", "h2", "h3", "h4", "h5", "h6" -> Kind.HEADING;
            case "pre" -> element.hasAttr(MONOSPACED) ? Kind.MONOSPACED : Kind.VERBATIM;
            case "dt" -> Kind.TERM;
            case "dd" -> Kind.DESCRIPTION;
            default -> kinds.element();
        };
    }

    private void append(String words) {
        hasUnlinkedWords |= links == 0 && words.codePoints().anyMatch(Character::isLetterOrDigit);
        if (preformatted > 0) {
            text.append(words);
            return;
        }
        String spaced = SPACES.matcher(words).replaceAll(" ");
        boolean afterSpace = text.isEmpty() || Character.isWhitespace(text.charAt(text.length() - 1));
        text.append(afterSpace ? spaced.stripLeading() : spaced);
    }

    /** A block of nothing but links is a menu or a table of contents, and states nothing. */
    private void endBlock() {
        Kind kind = kinds.element();
        boolean isMenu = !hasUnlinkedWords && (kind == Kind.PROSE || kind == Kind.DESCRIPTION);
        blocks.add(isMenu ? Kind.VERBATIM : kind, text.toString(), level);
        text.setLength(0);
        hasUnlinkedWords = false;
    }

    private static boolean isPermalink(Element link) {
        return PERMALINKS.contains(link.ownText());
    }

    private static boolean isLink(Element element) {
        return element.nameIs("a") && element.hasAttr("href");
    }
}

package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.extraction.Block.Kind;
import dev.engram.ingest.internal.tables.HtmlTable;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Reads the text that a page shows. It runs no script and fetches nothing. */
public final class Html implements NodeFilter {
    private static final String NOT_CONTENT =
            "script, style, template, noscript, svg, iframe, select, button, nav, [role=navigation], del, s, strike";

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
        Document page = Jsoup.parse(new ByteArrayInputStream(file), null, "");
        if (page.charset().equals(UTF_8)) {
            requireUtf8(file);
        } else if (page.charset().equals(ISO_8859_1) || page.charset().equals(US_ASCII)) {
            // The HTML standard gives these two names this meaning, and pages rely on it for their quotes and dashes.
            page = Jsoup.parse(new ByteArrayInputStream(file), "windows-1252", "");
        }
        Element body = page.body();
        body.select(NOT_CONTENT).remove();
        body.select("a").stream()
                .filter(link -> PERMALINKS.contains(link.ownText()))
                .forEach(Element::remove);
        Html html = new Html(tabulation);
        body.filter(html);
        return html.blocks.article(title(page));
    }

    /** A page's title often adds the site's name to its main heading. */
    private static String title(Document page) {
        return page.select("h1").stream()
                .map(Element::text)
                .filter(heading -> !heading.isEmpty() && page.title().startsWith(heading))
                .findFirst()
                .orElse(page.title());
    }

    private static void requireUtf8(byte[] file) {
        try {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(file));
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(
                    "this page is not UTF-8, and names no other encoding; save it as UTF-8, or add <meta charset>");
        }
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
            List<Element> rows = HtmlTable.rows(element);
            if (!rows.isEmpty()) {
                blocks.addTable(element.select("caption").text(), HtmlTable.read(rows, tabulation));
                return FilterResult.SKIP_ENTIRELY;
            }
            if (element.nameIs("tr") && element.childrenSize() > 1 && element.selectFirst(LAYOUT) == null) {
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
            case "pre" -> Kind.VERBATIM;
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

    private static boolean isLink(Element element) {
        return element.nameIs("a") && element.hasAttr("href");
    }
}

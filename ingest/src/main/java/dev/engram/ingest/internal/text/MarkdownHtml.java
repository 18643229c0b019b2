package dev.engram.ingest.internal.text;

import dev.engram.ingest.internal.tables.HtmlTable;
import dev.engram.ingest.internal.tables.Tabulation;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.commonmark.node.SourceSpan;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.Range;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/** Reads a block of HTML within Markdown. It blanks out the tags, so that the words keep their places in the source. */
final class MarkdownHtml implements NodeVisitor {
    private static final Set<String> HEADINGS = Set.of("h1", "h2", "h3", "h4", "h5", "h6");
    private static final Set<String> VERBATIM = Set.of("pre", "table");

    private final String html;
    private final int offset;
    private final Outline outline;
    private final Tabulation tabulation;
    private final char[] words;
    private int start = -1;
    private int end;
    private int verbatim;
    private @Nullable Element heading;

    private MarkdownHtml(String html, int offset, Outline outline, Tabulation tabulation) {
        this.tabulation = tabulation;
        this.html = html;
        this.offset = offset;
        this.outline = outline;
        this.words = new char[html.length()];
        Arrays.fill(words, ' ');
    }

    static void read(String source, List<SourceSpan> lines, Outline outline, Tabulation tabulation) {
        if (lines.isEmpty()) {
            return;
        }
        SourceSpan last = lines.get(lines.size() - 1);
        int offset = lines.get(0).getInputIndex();
        MarkdownHtml reader = new MarkdownHtml(
                source.substring(offset, last.getInputIndex() + last.getLength()), offset, outline, tabulation);
        Jsoup.parse(reader.html, Parser.htmlParser().setTrackPosition(true)).traverse(reader);
    }

    @Override
    public void head(Node node, int depth) {
        Range place = node.sourceRange();
        // A parser moves the stray text of a table ahead of it, and sentences must stay in order.
        if (node instanceof TextNode text && !text.isBlank() && place.isTracked() && place.startPos() >= end) {
            start = start < 0 ? place.startPos() : start;
            end = Math.min(html.length(), place.endPos());
            html.getChars(place.startPos(), end, words, place.startPos());
        } else if (node instanceof Element element && endsBlock(element)) {
            endBlock();
            verbatim += VERBATIM.contains(element.normalName()) ? 1 : 0;
            heading = HEADINGS.contains(element.normalName()) ? element : null;
            addTable(HtmlTable.rows(element));
        }
    }

    @Override
    public void tail(Node node, int depth) {
        if (node instanceof Element element && endsBlock(element)) {
            endBlock();
            verbatim -= VERBATIM.contains(element.normalName()) ? 1 : 0;
            heading = null;
        }
    }

    /** Its words are then passed over, since they stand before the end. */
    private void addTable(List<Element> rows) {
        for (Tabulation.Line line : rows.isEmpty() ? List.<Tabulation.Line>of() : HtmlTable.read(rows, tabulation)) {
            List<Range> places = line.index() < 0
                    ? List.of()
                    : rows.get(line.index())
                            .nodeStream(TextNode.class)
                            .filter(text -> !text.isBlank())
                            .map(Node::sourceRange)
                            .filter(place -> place.isTracked() && place.startPos() >= end)
                            .toList();
            int from = places.isEmpty() ? end : places.get(0).startPos();
            end = places.isEmpty()
                    ? end
                    : Math.min(html.length(), places.get(places.size() - 1).endPos());
            outline.addRow(offset + from, offset + end, line.row());
        }
    }

    private static boolean endsBlock(Element element) {
        return element.isBlock() || element.nameIs("summary");
    }

    private void endBlock() {
        if (start < 0) {
            return;
        }
        if (heading != null) {
            outline.addHeading(
                    offset + start,
                    offset + end,
                    heading.text(),
                    heading.normalName().charAt(1) - '0');
        } else if (verbatim > 0) {
            outline.addVerbatim(offset + start, offset + end);
        } else {
            for (Span sentence : SentenceSplitter.split(new String(words, start, end - start))) {
                String wording = Wording.of(Parser.unescapeEntities(sentence.wording(), false));
                outline.add(sentence.shifted(offset + start).worded(wording));
            }
        }
        start = -1;
    }
}

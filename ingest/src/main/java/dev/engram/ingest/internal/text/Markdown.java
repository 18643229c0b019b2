package dev.engram.ingest.internal.text;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.tables.Dialect;
import dev.engram.ingest.internal.tables.Tabulation;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.front.matter.YamlFrontMatterExtension;
import org.commonmark.ext.front.matter.YamlFrontMatterNode;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.CustomBlock;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sentences of a Markdown text, and places them in its source. Paragraphs and list items give facts.
 * Headings, front matter, open tasks and lines of code give none, but can be searched. A table's rows keep their cells.
 */
public final class Markdown extends AbstractVisitor {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(
                    YamlFrontMatterExtension.create(), TablesExtension.create(), StrikethroughExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();
    private static final Pattern TASK = Pattern.compile("\\[([ xX])] ");

    private final String source;
    private final Outline outline;
    private final Tabulation tabulation;
    private @Nullable String declaredTitle;

    private Markdown(String source, Tabulation tabulation) {
        this.tabulation = tabulation;
        this.source = source;
        this.outline = new Outline(source);
    }

    /** The title is the front matter's, or else the first heading. */
    public static Article read(String saved, Tabulation tabulation) {
        String source = Markup.uncoloured(saved);
        tabulation.allowance().spend(MarkdownCost.of(source));
        Markdown markdown = new Markdown(source, tabulation);
        try {
            PARSER.parse(source).accept(markdown);
        } catch (StackOverflowError e) {
            throw new InvalidInputException("its Markdown is nested too deeply; read it with --format text");
        } catch (StringIndexOutOfBoundsException e) {
            // Commonmark takes the one mark for both ends of a quoted value.
            throw new InvalidInputException(
                    "a value of its front matter is a lone quotation mark; read it with --format text");
        }
        String title = markdown.declaredTitle == null ? markdown.outline.firstHeading() : markdown.declaredTitle;
        return new Article(title, source, Speakers.attribute(source, markdown.outline.sentences(), false));
    }

    @Override
    public void visit(Paragraph paragraph) {
        boolean listed = paragraph.getParent() instanceof ListItem;
        MarkdownProse prose = new MarkdownProse(source, paragraph, listed);
        Matcher task = TASK.matcher(prose.words());
        boolean isTask = listed && task.lookingAt();
        boolean isOpen = isTask && task.group(1).isBlank();
        for (Span sentence : prose.sentences(isTask ? task.end() : 0)) {
            outline.add(isOpen ? sentence.worded("") : sentence);
        }
    }

    @Override
    public void visit(Heading heading) {
        MarkdownProse prose = new MarkdownProse(source, heading, true);
        List<Span> parts = prose.sentences(0);
        if (!parts.isEmpty()) {
            outline.addHeading(
                    parts.get(0).start(), parts.get(parts.size() - 1).end(), prose.words(), heading.getLevel());
        }
    }

    @Override
    public void visit(FencedCodeBlock code) {
        List<SourceSpan> lines = code.getSourceSpans();
        addVerbatim(lines.subList(Math.min(1, lines.size()), lines.size()));
    }

    @Override
    public void visit(IndentedCodeBlock code) {
        addVerbatim(code.getSourceSpans());
    }

    @Override
    public void visit(HtmlBlock html) {
        MarkdownHtml.read(source, html.getSourceSpans(), outline, tabulation);
    }

    @Override
    public void visit(CustomBlock block) {
        if (block instanceof TableBlock) {
            addTable(block);
            return;
        }
        if (!(block.getFirstChild() instanceof YamlFrontMatterNode)) {
            visitChildren(block);
            return;
        }
        addVerbatim(block.getSourceSpans());
        for (Node node = block.getFirstChild(); node != null; node = node.getNext()) {
            if (node instanceof YamlFrontMatterNode field && field.getKey().equals("title")) {
                declaredTitle = Outline.label(String.join(" ", field.getValues()));
            }
        }
    }

    private void addTable(Node table) {
        List<Node> rows = children(table)
                .flatMap(Markdown::children)
                .filter(row -> !row.getSourceSpans().isEmpty())
                .toList();
        List<List<String>> cells = rows.stream()
                .map(row -> children(row)
                        .map(cell -> new MarkdownProse(source, cell, true).words())
                        .toList())
                .toList();
        for (Tabulation.Line line : tabulation.readBelowHeader(cells, Dialect.TEXT)) {
            SourceSpan place = rows.get(line.index()).getSourceSpans().get(0);
            outline.addRow(place.getInputIndex(), place.getInputIndex() + place.getLength(), line.row());
        }
    }

    private static Stream<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
    }

    private void addVerbatim(List<SourceSpan> lines) {
        lines.forEach(line -> outline.addVerbatim(line.getInputIndex(), line.getInputIndex() + line.getLength()));
    }
}

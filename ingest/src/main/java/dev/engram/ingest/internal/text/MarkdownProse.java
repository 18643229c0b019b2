package dev.engram.ingest.internal.text;

import java.util.ArrayList;
import java.util.List;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.CustomNode;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;

/** The words of one Markdown block without their markup, and where in the source each character came from. */
final class MarkdownProse extends AbstractVisitor {
    private final StringBuilder plain = new StringBuilder();
    private final List<Integer> origins = new ArrayList<>();
    private final String source;
    private final boolean wrapped;

    /** Where the block is {@code wrapped}, no line break ends a sentence unless it is a hard one. */
    MarkdownProse(String source, Node block, boolean wrapped) {
        this.source = source;
        this.wrapped = wrapped;
        visitChildren(block);
    }

    String words() {
        return plain.toString();
    }

    /** Those from an index of the words on. Each is widened over the markup that touches it, to read whole. */
    List<Span> sentences(int from) {
        List<Span> placed = new ArrayList<>();
        List<Span> sentences = SentenceSplitter.split(words(), from, plain.length());
        int floor = 0;
        for (int i = 0; i < sentences.size(); i++) {
            Span sentence = sentences.get(i);
            int ceiling =
                    i + 1 < sentences.size() ? origins.get(sentences.get(i + 1).start()) : source.length();
            int start = Math.max(floor, origins.get(sentence.start()));
            int end = Math.max(start, origins.get(sentence.end() - 1) + 1);
            while (start > floor && !Characters.isSpace(source.charAt(start - 1))) {
                start--;
            }
            while (end < ceiling && !Characters.isSpace(source.charAt(end))) {
                end++;
            }
            placed.add(new Span(start, end, sentence.wording()));
            floor = end;
        }
        return placed;
    }

    @Override
    public void visit(Text text) {
        append(text.getLiteral(), text);
    }

    @Override
    public void visit(Code code) {
        append(code.getLiteral(), code);
    }

    @Override
    public void visit(Image image) {
        // Its description is not part of the sentence around it.
    }

    @Override
    public void visit(CustomNode node) {
        if (!(node instanceof Strikethrough)) {
            visitChildren(node);
        }
    }

    @Override
    public void visit(HtmlInline tag) {
        if (tag.getLiteral().startsWith("<br")) {
            separate('\n');
        }
    }

    @Override
    public void visit(SoftLineBreak lineBreak) {
        separate(wrapped ? ' ' : '\n');
    }

    @Override
    public void visit(HardLineBreak lineBreak) {
        separate('\n');
    }

    private void separate(char separator) {
        if (!origins.isEmpty()) {
            plain.append(separator);
            origins.add(origins.get(origins.size() - 1));
        }
    }

    /** The literal is its source less backslashes and backticks, and with each entity as one character. */
    private void append(String literal, Node node) {
        List<SourceSpan> spans = node.getSourceSpans();
        if (spans.isEmpty()) {
            return;
        }
        SourceSpan lastSpan = spans.get(spans.size() - 1);
        int last = lastSpan.getInputIndex() + lastSpan.getLength() - 1;
        int at = spans.get(0).getInputIndex();
        for (int i = 0; i < literal.length(); i++) {
            char character = literal.charAt(i);
            while (at < last && source.charAt(at) != character && "\\`".indexOf(source.charAt(at)) >= 0) {
                at++;
            }
            plain.append(character);
            origins.add(Math.min(at, last));
            at = at < last && source.charAt(at) == '&' ? afterEntity(at, literal, i) : at + 1;
        }
    }

    private int afterEntity(int ampersand, String literal, int index) {
        int end = ampersand + 1;
        while (end < source.length() && (Character.isLetterOrDigit(source.charAt(end)) || source.charAt(end) == '#')) {
            end++;
        }
        boolean decoded =
                source.startsWith(";", end) && !literal.regionMatches(index, source, ampersand, end + 1 - ampersand);
        return decoded ? end + 1 : ampersand + 1;
    }
}

package dev.engram.ingest.internal.text;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers plain text as it arrives, and hands on a section whenever it has enough. */
public final class PlainText {
    /** Held back from a section, because where a sentence ends can depend on the lines that follow. */
    private static final int LOOKAHEAD = 4 * SentenceSplitter.MAX_LENGTH;

    private final StringBuilder pending = new StringBuilder();
    private final Consumer<Section> sink;
    private boolean begun;
    private @Nullable String title;
    private List<String> headings = List.of();

    public PlainText(Consumer<Section> sink) {
        this.sink = sink;
    }

    /** The heading that the text opens with. It is known when the first section is handed on. */
    public @Nullable String title() {
        return title;
    }

    public void append(String more) {
        pending.append(more);
        while (pending.length() > Section.SIZE + LOOKAHEAD) {
            Article window = read(pending.substring(0, Section.SIZE + LOOKAHEAD));
            handOn(firstSection(window.text(), window.sentences()), window.sentences());
        }
    }

    /** Hands on all that is left, as the end of a document. More may be appended afterwards. */
    public void finish() {
        Article rest = read(pending.toString());
        handOn(new Section(rest.text(), rest.sentences(), true), rest.sentences());
    }

    private Article read(String text) {
        Article article = TextLayout.read(text, headings, false);
        if (!begun) {
            title = article.title();
            begun = true;
        }
        return article;
    }

    private void handOn(Section section, List<Span> known) {
        sink.accept(section);
        pending.delete(0, section.text().length());
        if (!known.isEmpty()) {
            headings = known.get(Math.min(section.sentences().size(), known.size() - 1))
                    .headings();
        }
    }

    /** What follows is read afresh, so it should start with prose at a line's start, and not in the midst of code. */
    private static Section firstSection(String text, List<Span> sentences) {
        for (int i = sentences.size() - 1; i > 0 && sentences.get(i).start() > Section.SIZE / 4; i--) {
            Span next = sentences.get(i);
            if (next.start() <= Section.SIZE && !next.wording().isEmpty()) {
                int lineStart = startOfLine(text, sentences.get(i - 1).end(), next.start());
                if (lineStart >= 0) {
                    return new Section(text.substring(0, lineStart), List.copyOf(sentences.subList(0, i)), false);
                }
            }
        }
        return Section.cut(text, sentences).get(0);
    }

    /** The start of the last line that begins within a gap, or -1. */
    private static int startOfLine(String text, int from, int to) {
        for (int at = to; at > from; at--) {
            if (text.charAt(at - 1) == '\n' || text.charAt(at - 1) == '\r') {
                return at;
            }
        }
        return -1;
    }
}

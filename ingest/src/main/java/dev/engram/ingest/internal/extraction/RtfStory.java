package dev.engram.ingest.internal.extraction;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The paragraphs and tables of an RTF file's body, or of one of its notes, headers or boxes. */
final class RtfStory {
    private final Element out;
    private Element paragraph = new Element("p");
    private int outline = 9;
    private boolean isInTable;
    private @Nullable RuledTable table;
    private final List<Element> cells = new ArrayList<>(List.of(new Element("td")));

    /** A row's cells are defined apart from their text, before or after it. */
    private final List<Integer> edges = new ArrayList<>();

    private final BitSet continuing = new BitSet();

    RtfStory(Element out) {
        this.out = out;
    }

    void write(String text, boolean isRaised) {
        Page.write(paragraph, text, isRaised);
    }

    /** Returns whether a control word is one that shapes a story. */
    boolean obey(String word, int number) {
        switch (word) {
            case "pard" -> {
                isInTable = false;
                outline = 9;
            }
            case "intbl" -> isInTable = true;
            case "outlinelevel" -> outline = number;
            case "par", "\n", "\r", "sect", "nestcell" -> endParagraph();
            case "cell" -> {
                isInTable = true;
                endParagraph();
                cells.add(new Element("td"));
            }
            case "trowd" -> {
                edges.clear();
                continuing.clear();
            }
            case "clvmrg" -> continuing.set(edges.size());
            case "cellx" -> edges.add(number);
            case "row" -> endRow();
            default -> {
                return false;
            }
        }
        return true;
    }

    void finish() {
        isInTable = false;
        endParagraph();
    }

    private void endParagraph() {
        if (!isInTable && table != null) {
            table.appendTo(out);
            table = null;
        }
        (isInTable ? cells.get(cells.size() - 1) : out).appendChild(paragraph.tagName(Page.tag(List.of(), outline)));
        paragraph = new Element("p");
    }

    private void endRow() {
        table = table == null ? new RuledTable(RuledTable.TWIPS) : table;
        table.beginRow();
        for (int i = 0; i < cells.size() - 1; i++) {
            table.add(cells.get(i), i < edges.size() ? edges.get(i) : table.right() + 1, continuing.get(i));
        }
        cells.subList(0, cells.size() - 1).clear();
        isInTable = false;
    }
}

package dev.engram.ingest.internal.extraction;

import static java.util.Objects.requireNonNull;

import dev.engram.ingest.internal.tables.Tabulation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Reads a .docx file as it stands with all tracked changes accepted. */
final class Word {
    private final Page page = new Page();
    private final WordStyles styles = new WordStyles();
    private final FieldDepth fields = new FieldDepth();
    private final Set<String> citedNotes = new HashSet<>();
    private final Drawing drawing;
    private final Tabulation tabulation;

    /** A paragraph whose end was deleted, or a dropped capital, which the next one goes on from. */
    private @Nullable Element unended;

    private Word(Drawing drawing, Tabulation tabulation) {
        this.drawing = drawing;
        this.tabulation = tabulation;
    }

    static Page read(Zip zip, String part, Element document, Tabulation tabulation) throws IOException {
        Word word = new Word(new Drawing(zip, part), tabulation);
        for (String styles : zip.related(part, "styles")) {
            word.styles.add(zip.tree(styles));
        }
        word.addAll(document, word.page.body);
        for (Zip.Related other : zip.related(part).values()) {
            if (other.kind().matches("header|footer")) {
                word.addAll(zip.tree(other.part()), word.page.margins);
            } else if (other.kind().matches("footnotes|endnotes")) {
                for (Element note : zip.tree(other.part()).children()) {
                    if (word.citedNotes.contains(Xml.name(note) + "Reference" + Xml.attribute(note, "id"))) {
                        word.addAll(note, word.page.notes);
                    }
                }
            }
        }
        return word.page;
    }

    private void addAll(Element parent, Element out) throws IOException {
        for (Element xml : standing(parent)) {
            switch (Xml.name(xml)) {
                case "p" -> addParagraph(xml, out);
                case "tbl" -> addTable(xml, out);
                case "altChunk" ->
                    tabulation.notice("passed over a file that is embedded in it; open it in Word and save it again");
                default -> addAll(xml, out);
            }
        }
        unended = null;
    }

    /** The children that a reader sees, with those of content controls and insertions in their place. */
    private static List<Element> standing(Element parent) {
        List<Element> standing = new ArrayList<>();
        for (Element xml : parent.children()) {
            switch (Xml.name(xml)) {
                case "del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt" -> {}
                case "sdt" -> standing.addAll(standing(xml));
                case "sdtContent", "customXml", "ins", "moveTo" -> {
                    boolean isPrompt = Xml.child(parent, "sdtPr", "showingPlcHdr") != null;
                    // An unfilled cell keeps its place in its row.
                    standing(xml).stream()
                            .filter(inner -> !isPrompt || Xml.name(inner).equals("tc"))
                            .forEach(inner -> standing.add(isPrompt ? inner.shallowClone() : inner));
                }
                default -> standing.add(xml);
            }
        }
        return standing;
    }

    private void addParagraph(Element xml, Element out) throws IOException {
        List<String> names = styles.names(xml);
        Element paragraph = unended == null ? out.appendElement("p") : unended;
        unended = null;
        paragraph.tagName(Page.tag(names, styles.outline(xml)));
        Element floating = out.appendElement("div");
        addInline(xml, xml, paragraph, floating);
        List<Element> runs = Xml.all(xml, "t");
        if (paragraph.nameIs("p")
                && !runs.isEmpty()
                && runs.stream().allMatch(text -> isMonospaced(requireNonNull(text.parent()), xml))) {
            paragraph.tagName("pre").attr(Html.MONOSPACED, true);
        }
        if (floating.childNodeSize() == 0) {
            floating.remove();
        }
        if (page.title == null && names.stream().anyMatch("title"::equalsIgnoreCase) && paragraph.hasText()) {
            page.title = paragraph.text();
        }
        boolean goesOn = Xml.child(xml, "pPr", "rPr", "del") != null
                || Xml.attribute(Xml.child(xml, "pPr", "framePr"), "dropCap").matches("drop|margin");
        unended = goesOn ? paragraph : null;
    }

    private boolean isMonospaced(Element run, Element paragraph) {
        return Block.isMonospaced(Xml.attribute(styles.property(run, paragraph, "rFonts"), "ascii"));
    }

    /** @param floating takes the text boxes and charts, which follow the paragraph */
    private void addInline(Element parent, Element owner, Element paragraph, Element floating) throws IOException {
        boolean isRun = Xml.name(parent).equals("r");
        boolean isShown = !isRun || styles.isShown(parent, owner);
        boolean isRaised = isRun
                && Xml.attribute(styles.property(parent, owner, "vertAlign"), "val")
                        .equals("superscript");
        for (Element xml : standing(parent)) {
            String name = Xml.name(xml);
            if (name.equals("fldChar")) {
                switch (Xml.attribute(xml, "fldCharType")) {
                    case "begin" -> fields.begin();
                    case "separate" -> fields.separate();
                    default -> fields.end();
                }
            } else if (isShown && (!isRun || fields.isShown())) {
                switch (name) {
                    case "t" -> Page.write(paragraph, xml.wholeText().replace('\n', ' '), isRaised);
                    case "br", "cr" -> paragraph.appendElement("br");
                    case "tab", "ptab", "sym" -> paragraph.appendText("\t");
                    case "noBreakHyphen" -> paragraph.appendText("-");
                    case "oMath" -> paragraph.appendText(" " + Equation.of(xml).stripTrailing());
                    case "footnoteReference", "endnoteReference" -> citedNotes.add(name + Xml.attribute(xml, "id"));
                    case "blip", "imagedata" -> page.hasPictures = true;
                    case "chart", "relIds" -> drawing.add(xml, floating);
                    case "txbxContent" -> addBox(xml, floating);
                    default -> addInline(xml, owner, paragraph, floating);
                }
            }
        }
    }

    /** Some programs save a box twice, without saying that one stands in for the other. */
    private void addBox(Element xml, Element floating) throws IOException {
        Element box = new Element("div");
        addAll(xml, box);
        if (!floating.children().eachText().contains(box.text())) {
            floating.appendChild(box);
        }
    }

    private void addTable(Element xml, Element out) throws IOException {
        RuledTable table = new RuledTable(0);
        unended = null;
        for (Element row : standing(xml)) {
            if (Xml.name(row).equals("tr") && Xml.child(row, "trPr", "del") == null) {
                table.beginRow();
                int skipped = Xml.number(Xml.value(row, "trPr", "gridBefore"), 0);
                if (skipped > 0) {
                    table.add(new Element("td"), skipped, false);
                }
                for (Element cell : standing(row)) {
                    if (Xml.name(cell).equals("tc")) {
                        Element contents = new Element("td");
                        addAll(cell, contents);
                        Element merge = Xml.child(cell, "tcPr", "vMerge");
                        table.add(
                                contents,
                                table.right() + Xml.number(Xml.value(cell, "tcPr", "gridSpan"), 1),
                                merge != null && !Xml.attribute(merge, "val").equals("restart"));
                    }
                }
            }
        }
        table.appendTo(out);
    }
}

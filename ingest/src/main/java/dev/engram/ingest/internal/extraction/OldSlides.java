package dev.engram.ingest.internal.extraction;

import java.util.Comparator;
import java.util.List;
import org.apache.poi.hslf.usermodel.HSLFGroupShape;
import org.apache.poi.hslf.usermodel.HSLFShape;
import org.apache.poi.hslf.usermodel.HSLFSlide;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hslf.usermodel.HSLFTable;
import org.apache.poi.hslf.usermodel.HSLFTextParagraph;
import org.apache.poi.hslf.usermodel.HSLFTextShape;
import org.jsoup.nodes.Element;

/** Reads the slides of a .ppt file that are shown, each under its title and with its speaker's notes. */
final class OldSlides {
    private OldSlides() {}

    static Page read(HSLFSlideShow show) {
        Page page = new Page();
        page.hasPictures = !show.getPictureData().isEmpty();
        for (HSLFSlide slide : show.getSlides()) {
            if (!slide.isHidden()) {
                Element out = page.slide(slide.getSlideNumber());
                addAll(slide.getShapes(), out);
                addAll(slide.getNotes() == null ? List.of() : slide.getNotes().getShapes(), out);
            }
        }
        return page;
    }

    private static void addAll(List<HSLFShape> shapes, Element out) {
        for (HSLFShape shape : shapes) {
            if (shape instanceof HSLFTable table) {
                addTable(table, out);
            } else if (shape instanceof HSLFGroupShape group) {
                addAll(group.getShapes(), out);
            } else if (shape instanceof HSLFTextShape text
                    && !String.valueOf(text.getPlaceholder()).matches("SLIDE_NUMBER|DATETIME|FOOTER|HEADER")) {
                Element box = new Element("div");
                addText(text, box);
                if (String.valueOf(text.getPlaceholder()).matches("TITLE|CENTERED_TITLE")) {
                    out.prependElement("h1").text(box.text());
                } else {
                    out.appendChild(box);
                }
            }
        }
    }

    /** A table is a group of boxes, which are cells by where they stand. */
    private static void addTable(HSLFTable table, Element out) {
        List<HSLFTextShape> cells = table.getShapes().stream()
                .filter(HSLFTextShape.class::isInstance)
                .map(HSLFTextShape.class::cast)
                .filter(cell ->
                        cell.getAnchor().getWidth() > 1 && cell.getAnchor().getHeight() > 1)
                .toList();
        RuledTable ruled = new RuledTable(2);
        for (double top : cells.stream()
                .map(cell -> cell.getAnchor().getY())
                .distinct()
                .sorted()
                .toList()) {
            ruled.beginRow();
            cells.stream()
                    .filter(cell -> cell.getAnchor().getY() <= top
                            && top + 1 < cell.getAnchor().getMaxY())
                    .sorted(Comparator.comparingDouble(cell -> cell.getAnchor().getX()))
                    .forEach(cell -> ruled.add(
                            addText(cell, new Element("td")),
                            (int) Math.round(cell.getAnchor().getMaxX()),
                            cell.getAnchor().getY() < top));
        }
        ruled.appendTo(out);
    }

    private static Element addText(HSLFTextShape shape, Element out) {
        for (HSLFTextParagraph paragraph : shape.getTextParagraphs()) {
            Element written = out.appendElement("p");
            paragraph.forEach(run -> Page.write(
                    written, run.getRawText().replace('\u000B', '\n').replace("\r", ""), run.isSuperscript()));
        }
        return out;
    }
}

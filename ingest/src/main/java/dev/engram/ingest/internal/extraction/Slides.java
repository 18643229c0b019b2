package dev.engram.ingest.internal.extraction;

import java.io.IOException;
import java.util.Map;
import org.jsoup.nodes.Element;

/** Reads the slides of a .pptx file that are shown, each under its title and with its speaker's notes. */
final class Slides {
    private Slides() {}

    static Page read(Zip zip, String part, Element presentation) throws IOException {
        Page page = new Page();
        Map<String, Zip.Related> related = zip.related(part);
        Element list = Xml.child(presentation, "sldIdLst");
        for (int i = 0; list != null && i < list.childrenSize(); i++) {
            Zip.Related slide = related.get(Xml.reference(list.child(i), "id"));
            if (slide == null) {
                throw new IOException("it lacks slide " + (i + 1));
            }
            Element xml = zip.tree(slide.part());
            if (!xml.attr("show").matches("0|false")) {
                Element out = page.slide(i + 1);
                page.hasPictures |= !Xml.all(xml, "pic").isEmpty();
                add(new Drawing(zip, slide.part()), xml, out);
                for (String notes : zip.related(slide.part(), "notesSlide")) {
                    add(new Drawing(zip, notes), zip.tree(notes), out);
                }
            }
        }
        return page;
    }

    private static void add(Drawing drawing, Element slide, Element out) throws IOException {
        for (Element shape : Xml.all(slide, "sp")) {
            String role = Xml.attribute(Xml.child(shape, "nvSpPr", "nvPr", "ph"), "type");
            if (role.matches("title|ctrTitle")) {
                Element title = new Element("div");
                drawing.add(shape, title);
                out.appendElement("h1").text(title.text());
            }
            if (role.matches("title|ctrTitle|sldNum|dt|ftr|hdr")) {
                shape.remove();
            }
        }
        drawing.add(slide, out);
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.index.InvalidInputException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Reads the chapters of an EPUB, in the order that it gives them. */
final class Epub {
    static final String CONTAINER = "META-INF/container.xml";

    /** It also lists fonts, which are scrambled in books that anyone may read. */
    private static final String ENCRYPTION = "META-INF/encryption.xml";

    private Epub() {}

    static Page read(Zip zip) throws IOException {
        String part = Xml.all(zip.tree(CONTAINER), "rootfile").get(0).attr("full-path");
        Element book = zip.tree(part);
        Map<String, Element> items = new HashMap<>();
        Xml.all(book, "item").forEach(item -> items.put(item.attr("id"), item));
        List<String> locked = zip.has(ENCRYPTION)
                ? Xml.all(zip.tree(ENCRYPTION), "CipherReference").stream()
                        .map(file -> zip.resolve("", file.attr("URI")))
                        .toList()
                : List.of();
        Page page = new Page();
        page.title =
                Xml.all(book, "title").stream().map(Element::text).findFirst().orElse(null);
        for (Element entry : Xml.all(book, "itemref")) {
            Element item = items.get(entry.attr("idref"));
            if (item != null && item.attr("media-type").contains("html")) {
                String chapter = zip.resolve(part, item.attr("href"));
                if (locked.contains(chapter)) {
                    throw new InvalidInputException("this book is locked by DRM; use a copy without it");
                }
                Xml.all(zip.tree(chapter), "body").forEach(body -> copy(body, page.body.appendElement("div")));
            }
        }
        return page;
    }

    /** From XHTML to HTML, whose parser would not close {@code <a/>}. */
    private static void copy(Element from, Element to) {
        for (Node node : from.childNodes()) {
            if (node instanceof TextNode text) {
                to.appendText(text.getWholeText());
            } else if (node instanceof Element xml && !xml.attr("epub:type").matches(".*(?:noteref|pagebreak).*")) {
                Element element = to.appendElement(Xml.name(xml));
                element.attributes().addAll(xml.attributes());
                copy(xml, element);
            }
        }
    }
}

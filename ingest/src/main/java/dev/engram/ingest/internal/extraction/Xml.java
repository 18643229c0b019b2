package dev.engram.ingest.internal.extraction;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Elements and attributes by their local names, which are the same in Strict and Transitional Open XML, whatever their prefixes. */
final class Xml {
    private Xml() {}

    static String name(Element element) {
        return element.tag().localName();
    }

    /** Empty if there is none, or no element. */
    static String attribute(@Nullable Element element, String name) {
        for (Attribute attribute : element == null ? List.<Attribute>of() : element.attributes()) {
            if (attribute.localName().equals(name)) {
                return attribute.getValue();
            }
        }
        return "";
    }

    /** The one that names another part: "r:id" beside a plain "id". */
    static String reference(Element element, String name) {
        return element.attributes().asList().stream()
                .filter(attribute -> attribute.getKey().endsWith(":" + name))
                .map(Attribute::getValue)
                .findFirst()
                .orElse("");
    }

    /** The first that some names lead down to. */
    static @Nullable Element child(@Nullable Element element, String... path) {
        Element found = element;
        for (String name : path) {
            found = found == null ? null : found.firstElementChild();
            while (found != null && !name(found).equals(name)) {
                found = found.nextElementSibling();
            }
        }
        return found;
    }

    static String value(@Nullable Element element, String... path) {
        return attribute(child(element, path), "val");
    }

    /** At any depth. */
    static List<Element> all(Element element, String name) {
        return element.stream().filter(inner -> name(inner).equals(name)).toList();
    }

    static String attribute(XMLStreamReader element, String name) {
        return Objects.toString(element.getAttributeValue(null, name), "");
    }

    static int number(String text, int otherwise) {
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : otherwise;
    }

    /** Reads on to an element's end. Each text inside it is handed on, with the names of the elements that it is in, the innermost first. */
    static void forEachText(XMLStreamReader xml, BiConsumer<Deque<String>, String> visitor) throws XMLStreamException {
        Deque<String> open = new ArrayDeque<>(List.of(xml.getLocalName()));
        while (!open.isEmpty()) {
            if (xml.next() == XMLStreamReader.START_ELEMENT) {
                open.push(xml.getLocalName());
                visitor.accept(open, "");
            } else if (xml.isEndElement()) {
                open.pop();
            } else if (xml.isCharacters()) {
                visitor.accept(open, xml.getText());
            }
        }
    }
}

package dev.engram.ingest.internal.extraction;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Limits;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** Reads an OpenDocument text or presentation, with all tracked changes accepted. */
final class OpenDocument {
    private static final int DEEPEST_STYLE = 20;

    private final Page page = new Page();
    private final Map<String, Element> styles = new HashMap<>();
    private final Zip zip;
    private int slides;

    private OpenDocument(Zip zip) {
        this.zip = zip;
    }

    static Page read(Zip zip) throws IOException {
        OpenDocument document = new OpenDocument(zip);
        Element shared = zip.has("styles.xml") ? zip.tree("styles.xml") : new Element("none");
        document.addStyles(shared);
        for (Element margin : Stream.of("header", "footer")
                .flatMap(name -> Xml.all(shared, name).stream())
                .toList()) {
            document.addAll(margin, document.page.margins, null);
        }
        Element content = zip.tree("content.xml");
        document.addStyles(content);
        document.addAll(requireNonNull(Xml.child(content, "body")), document.page.body, null);
        return document.page;
    }

    private void addStyles(Element part) {
        Xml.all(part, "style").forEach(style -> styles.put(Xml.attribute(style, "name"), style));
    }

    /** @param line what takes text, within a paragraph */
    private void addAll(Element parent, Element out, @Nullable Element line) throws IOException {
        for (Node node : parent.childNodes()) {
            if (node instanceof Element xml && isShown(xml)) {
                add(xml, out, line);
            } else if (node instanceof TextNode text && line != null) {
                line.appendText(text.getWholeText());
            } else if (node instanceof Element hidden && Xml.name(hidden).equals("page")) {
                slides++;
            }
        }
    }

    private void add(Element xml, Element out, @Nullable Element line) throws IOException {
        switch (Xml.name(xml)) {
            case "tracked-changes",
                    "annotation",
                    "desc",
                    "number",
                    "ruby-text",
                    "forms",
                    "covered-table-cell",
                    "page-number",
                    "binary-data" -> {}
            // The title of a picture is not shown, but the field of the same name is.
            case "title" -> addAll(xml, out, xml.nameIs("text:title") ? line : null);
            case "p", "h" -> addParagraph(xml, out);
            case "s", "tab" -> Optional.ofNullable(line).ifPresent(text -> text.appendText(" "));
            case "line-break" -> Optional.ofNullable(line).ifPresent(text -> text.appendElement("br"));
            case "span" ->
                addAll(
                        xml,
                        out,
                        line != null && property(xml, "text-position").matches("(?:super|[1-9]).*")
                                ? line.appendElement("sup")
                                : line);
            case "note-body" -> addAll(xml, page.notes, null);
            case "note" -> addAll(xml, out, null);
            case "page" -> addAll(xml, page.slide(++slides), null);
            case "table" -> addAll(xml, out.appendElement("table"), null);
            case "table-row" -> addAll(xml, out.appendElement("tr"), null);
            case "table-cell" -> addCell(xml, out);
            case "image" -> page.hasPictures = true;
            case "object" ->
                addFormula(
                        zip.resolve("", Xml.attribute(xml, "href") + "/content.xml"),
                        line == null ? out.appendElement("p") : line);
            case "text-box", "custom-shape" -> addBox(xml, out);
            default -> addAll(xml, out, line);
        }
    }

    private void addParagraph(Element xml, Element out) throws IOException {
        List<String> names = chain(xml)
                .map(style -> Xml.attribute(style, "name").replace("_20_", " "))
                .toList();
        int outline = Xml.name(xml).equals("h") ? Xml.number(Xml.attribute(xml, "outline-level"), 1) - 1 : 9;
        Element paragraph = out.appendElement(Page.tag(names, outline));
        addAll(xml, out, paragraph);
        page.title =
                page.title == null && names.contains("Title") && paragraph.hasText() ? paragraph.text() : page.title;
    }

    private void addCell(Element xml, Element row) throws IOException {
        for (int copy = Math.min(Limits.COLUMNS, Xml.number(Xml.attribute(xml, "number-columns-repeated"), 1));
                copy > 0;
                copy--) {
            Element cell = row.appendElement("td");
            addAll(
                    xml,
                    Html.spanning(
                            cell,
                            Xml.attribute(xml, "number-columns-spanned"),
                            Xml.attribute(xml, "number-rows-spanned")),
                    null);
        }
    }

    private void addBox(Element xml, Element out) throws IOException {
        String role = Xml.attribute(xml.parent(), "class") + Xml.attribute(xml, "class");
        Element box = new Element("div");
        addAll(xml, box, null);
        if (role.equals("title")) {
            out.prependElement("h1").text(box.text());
        } else if (!role.matches("page-number|date-time|footer|header")) {
            out.appendChild(box);
        }
    }

    /** As it was typed. */
    private void addFormula(String part, Element line) throws IOException {
        if (zip.has(part)) {
            Element object = zip.tree(part);
            Xml.all(object, Xml.name(object).equals("math") ? "annotation" : "")
                    .forEach(typed -> line.appendText(" " + typed.text() + " "));
        }
    }

    private boolean isShown(Element xml) {
        return !Xml.attribute(xml, "display").equals("none")
                && !Xml.attribute(xml, "is-hidden").equals("true")
                && !Xml.attribute(Xml.child(xml, "hidden-paragraph"), "is-hidden")
                        .equals("true")
                && !property(xml, "display").equals("none")
                && !property(xml, "visibility").equals("hidden")
                && property(xml, "text-line-through-style").matches("none|");
    }

    private String property(Element xml, String name) {
        return chain(xml)
                .flatMap(style -> style.children().stream())
                .map(properties -> Xml.attribute(properties, name))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** An element's style, and those that it is based on. */
    private Stream<Element> chain(Element xml) {
        return Stream.iterate(
                        Xml.attribute(xml, "style-name"),
                        name -> !name.isEmpty() && styles.containsKey(name),
                        name -> Xml.attribute(styles.get(name), "parent-style-name"))
                .limit(DEEPEST_STYLE)
                .map(styles::get);
    }
}

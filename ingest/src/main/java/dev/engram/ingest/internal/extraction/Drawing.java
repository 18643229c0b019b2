package dev.engram.ingest.internal.extraction;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** The shapes of one part of an Office file: their text, tables, diagrams, and charts as tables of their values. */
final class Drawing {
    private final Zip zip;
    private final Map<String, Zip.Related> related;

    Drawing(Zip zip, String part) throws IOException {
        this.zip = zip;
        this.related = zip.related(part);
    }

    void add(Element xml, Element out) throws IOException {
        switch (Xml.name(xml)) {
            case "Fallback" -> {}
            case "p" -> addParagraph(xml, out.appendElement("p"));
            case "tbl" -> addTable(xml, out.appendElement("table"));
            case "chart", "relIds" -> {
                Zip.Related other = related.get(Xml.reference(xml, Xml.name(xml).equals("chart") ? "id" : "dm"));
                if (other != null) {
                    addPart(zip.tree(other.part()), out);
                }
            }
            default -> {
                boolean isHidden = xml.childrenSize() > 0
                        && Xml.attribute(Xml.child(xml.child(0), "cNvPr"), "hidden")
                                .matches("1|true");
                for (Element inner : isHidden ? List.<Element>of() : xml.children()) {
                    add(inner, out);
                }
            }
        }
    }

    private static void addParagraph(Element xml, Element paragraph) {
        for (Element run : xml.children()) {
            Element style = Xml.child(run, "rPr");
            if (Xml.name(run).equals("br")) {
                paragraph.appendElement("br");
            } else if (!Xml.attribute(style, "strike").matches("sngStrike|dblStrike")
                    && !Xml.attribute(run, "type").equals("slidenum")) {
                Element equation = Xml.child(run, "Choice");
                Page.write(
                        paragraph,
                        Equation.of(equation == null ? run : equation),
                        Xml.attribute(style, "baseline").matches("[1-9].*"));
            }
        }
    }

    private void addTable(Element xml, Element table) throws IOException {
        for (Element row : Xml.all(xml, "tr")) {
            Element written = table.appendElement("tr");
            for (Element cell : Xml.all(row, "tc")) {
                if (Stream.of("hMerge", "vMerge")
                        .noneMatch(merge -> cell.attr(merge).matches("1|true"))) {
                    add(cell, Html.spanning(written.appendElement("td"), cell.attr("gridSpan"), cell.attr("rowSpan")));
                }
            }
        }
    }

    /** A chart has a column for each series, beside its categories. */
    private static void addPart(Element part, Element out) {
        Xml.all(part, "p").forEach(paragraph -> addParagraph(paragraph, out.appendElement("p")));
        List<Element> series = Xml.all(part, "ser");
        Element table = out.appendElement("table");
        Element header = table.appendElement("tr");
        header.appendElement("th").text(series.isEmpty() ? "" : "Category");
        series.forEach(one -> header.appendElement("th").text(points(one, "tx").getOrDefault("0", "")));
        List<Map<String, String>> values =
                series.stream().map(one -> points(one, "val|yVal")).toList();
        series.stream()
                .limit(1)
                .flatMap(first -> points(first, "cat|xVal").entrySet().stream())
                .forEach(category -> {
                    Element row = table.appendElement("tr");
                    row.appendElement("td").text(category.getValue());
                    values.forEach(column -> row.appendElement("td").text(column.getOrDefault(category.getKey(), "")));
                });
    }

    /** By their numbers. */
    private static Map<String, String> points(Element series, String role) {
        Map<String, String> points = new LinkedHashMap<>();
        for (Element list : series.children()) {
            for (Element value : Xml.name(list).matches(role) ? Xml.all(list, "v") : List.<Element>of()) {
                Element point = requireNonNull(value.parent());
                Element format = Xml.child(point.parent(), "formatCode");
                String text = format == null ? value.text() : new CellValues(false).of(value.text(), 0, format.text());
                points.putIfAbsent(point.hasAttr("idx") ? point.attr("idx") : "0", text);
            }
        }
        return points;
    }
}

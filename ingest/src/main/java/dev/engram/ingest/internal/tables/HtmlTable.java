package dev.engram.ingest.internal.tables;

import dev.engram.index.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;

/** Reads a table element as a sheet. */
public final class HtmlTable {
    /** A table that holds one of these lays out the page. */
    private static final String LAYOUT = "table, h1, h2, h3, h4, h5, h6, pre";

    /** So does one with a cell of more characters than this, unless it has a header. */
    private static final int LONGEST_CELL = 400;

    private HtmlTable() {}

    /** The rows of an element, if it is a table of data, and else none. */
    public static List<Element> rows(Element table) {
        if (!table.nameIs("table")) {
            return List.of();
        }
        Elements inside = table.children();
        List<Element> rows = table.select("tr");
        boolean isData = !table.attr("role").equals("presentation")
                && rows.stream().anyMatch(HtmlTable::hasSeveralCells)
                && inside.select(LAYOUT).isEmpty()
                && (table.selectFirst("th") != null
                        || rows.stream().flatMap(row -> row.children().stream()).noneMatch(HtmlTable::isProse))
                && rows.stream().filter(row -> row.childrenSize() > 1).count() > 1;
        return isData ? rows : List.of();
    }

    /** A cell that spans rows or columns stands in each, and a header of several rows becomes its last. */
    public static List<Tabulation.Line> read(List<Element> rows, Tabulation tabulation) {
        List<List<String>> grid = new ArrayList<>();
        Map<Integer, Map.Entry<String, Integer>> hanging = new HashMap<>();
        long cells = 0;
        long characters = 0;
        for (Element row : rows) {
            List<String> texts = new ArrayList<>();
            for (Element cell : row.children()) {
                addHanging(hanging, texts, grid.size());
                // One cell across the table is a title, or a note.
                int across = row.childrenSize() == 1 && texts.isEmpty() ? 1 : span(cell, "colspan");
                String text = cell.text();
                for (int i = 0; i < across && texts.size() <= Limits.COLUMNS; i++) {
                    hanging.put(texts.size(), Map.entry(text, grid.size() + span(cell, "rowspan")));
                    texts.add(text);
                }
            }
            addHanging(hanging, texts, grid.size());
            cells += texts.size();
            characters += texts.stream().mapToLong(String::length).sum();
            // Joining the rows of a header makes a string for each place.
            tabulation.allowance().require(8 * cells + 2 * characters);
            Limits.checkTable(cells / 2, 1);
            grid.add(texts);
        }
        for (int i = 1; i < rows.size() - 1 && isHeader(rows.get(i - 1)) && isHeader(rows.get(i)); i++) {
            if (rows.get(i - 1).childrenSize() > 1) {
                grid.set(i, Header.joined(grid.set(i - 1, List.of()), grid.get(i)));
            }
        }
        Dialect dialect = new Dialect(
                false,
                Set.of(),
                rows.get(0).selectFirst("[colspan]") != null,
                rows.stream().anyMatch(HtmlTable::isHeader));
        return tabulation.readOne(grid, dialect);
    }

    /** Empty cells only make room. */
    public static boolean hasSeveralCells(Element row) {
        return row.children().stream().filter(Element::hasText).limit(2).count() > 1;
    }

    public static boolean isProse(Element cell) {
        return cell.text().length() > LONGEST_CELL;
    }

    private static void addHanging(Map<Integer, Map.Entry<String, Integer>> hanging, List<String> texts, int row) {
        for (Map.Entry<String, Integer> above = hanging.get(texts.size());
                above != null && above.getValue() > row;
                above = hanging.get(texts.size())) {
            texts.add(above.getKey());
        }
    }

    private static int span(Element cell, String attribute) {
        String span = cell.attr(attribute).strip();
        return span.matches("[1-9]\\d{0,4}") ? Integer.parseInt(span) : 1;
    }

    private static boolean isHeader(Element row) {
        return row.childrenSize() > 0 && row.children().stream().allMatch(cell -> cell.nameIs("th"));
    }
}

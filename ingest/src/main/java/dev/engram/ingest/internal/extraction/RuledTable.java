package dev.engram.ingest.internal.extraction;

import dev.engram.index.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jsoup.nodes.Element;

/** A table of a word processor, whose cells are known by where they end and by whether they go on from the row above. */
final class RuledTable {
    private final List<List<Cell>> rows = new ArrayList<>();

    /** A point, in the unit of Word. */
    static final int TWIPS = 20;

    private record Cell(Element contents, int right, boolean continues) {}

    /** Edges that are so near each other are one. */
    private final int slack;

    RuledTable(int slack) {
        this.slack = slack;
    }

    void beginRow() {
        rows.add(new ArrayList<>());
    }

    /** Where the row's last cell ends, or 0. */
    int right() {
        List<Cell> row = rows.get(rows.size() - 1);
        return row.isEmpty() ? 0 : row.get(row.size() - 1).right();
    }

    void add(Element contents, int right, boolean continues) {
        rows.get(rows.size() - 1).add(new Cell(contents, right, continues));
    }

    /** Rows of equally many cells line up, even where their edges were dragged apart. */
    void appendTo(Element parent) {
        NavigableSet<Integer> edges = new TreeSet<>();
        rows.stream().flatMap(List::stream).map(Cell::right).sorted().forEach(right -> {
            if (edges.isEmpty() || right > edges.last() + slack) {
                edges.add(right);
            }
        });
        boolean isEven = rows.stream().map(List::size).distinct().count() == 1;
        Map<Integer, Element> above = new HashMap<>();
        Element table = parent.appendElement("table");
        for (List<Cell> row : rows) {
            Element written = table.appendElement("tr");
            int column = 0;
            for (Cell cell : row) {
                int span = isEven
                        ? 1
                        : Math.max(
                                1,
                                Math.min(
                                        Limits.COLUMNS,
                                        edges.headSet(cell.right(), true).size() - column));
                Element upper = above.get(column);
                if (cell.continues() && upper != null) {
                    upper.attr("rowspan", Integer.toString(Xml.number(upper.attr("rowspan"), 1) + 1));
                } else {
                    above.put(column, cell.contents());
                    written.appendChild(
                            span > 1 ? cell.contents().attr("colspan", Integer.toString(span)) : cell.contents());
                }
                column += span;
            }
        }
    }
}

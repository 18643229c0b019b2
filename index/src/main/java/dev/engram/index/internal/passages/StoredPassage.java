package dev.engram.index.internal.passages;

import dev.engram.index.internal.facts.TableRow;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A passage with its text.
 *
 * @param columns the names of its cells, if it is a row of a table
 * @param lines its sentences, without those that only repeat its headings; at least one
 */
public record StoredPassage(PassageSource source, List<String> columns, List<Line> lines) {
    /**
     * One sentence.
     *
     * @param number its bit in {@link Spot#where}
     * @param gap the text between the sentence before and this one
     * @param wording the sentence without its markup
     */
    public record Line(int number, String gap, String sentence, String wording) {}

    /** As it stands in its document. A row comes under its table's header. */
    public String text() {
        return text(lines);
    }

    /** The same for some of its lines. An ellipsis stands for those between them. */
    public String text(List<Line> some) {
        StringBuilder text = new StringBuilder(columns.isEmpty() ? "" : String.join(TableRow.GAP, columns) + "\n");
        for (int i = 0; i < some.size(); i++) {
            Line line = some.get(i);
            text.append(i == 0 ? "" : line.number() == some.get(i - 1).number() + 1 ? line.gap() : " … ")
                    .append(line.sentence());
        }
        return text.toString();
    }

    /** On one line, and without markup. */
    public String wording() {
        return lines.stream().map(Line::wording).collect(Collectors.joining(" "));
    }
}

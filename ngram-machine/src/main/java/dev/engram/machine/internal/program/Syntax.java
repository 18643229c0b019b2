package dev.engram.machine.internal.program;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;

/** How steps and symbols are written. Inside quotes, a backslash makes the next character plain text. */
final class Syntax {
    static final String EXCEPT = "except";
    static final String INTERSECT = "intersect";
    static final String COUNT = "count";
    static final String LARGEST = "largest";
    static final String SMALLEST = "smallest";
    static final String MATCH = "match";
    static final String READ = "read";
    static final String COLLECT = "collect";
    static final String CHECK = "check";
    static final String FOLLOW = "follow";
    static final String BRIDGE = "bridge";
    static final String IS = "is";
    static final String REACHES = "reaches";
    static final String ROUTE = "route";
    static final String BEFORE = "before";
    static final String AFTER = "after";
    static final String WHEN = "when";
    static final String AS_OF = "as-of";
    static final String PRECEDING = "preceding";
    static final String SAY = "say";
    static final String TABLE = "table";
    static final String SAME = "same";
    static final String UNION = "union";
    static final String DIFF = "diff";
    static final String LARGEST_SUM = "largest-sum";
    static final String SMALLEST_SUM = "smallest-sum";

    /** Ends the name of a function that crosses its relation from object to subject. */
    static final String BACK = "-back";

    private Syntax() {}

    /** A link is written as its relation, as a column's symbol is. Its direction goes into the function's name. */
    static String step(String function, Object... arguments) {
        StringBuilder text = new StringBuilder();
        boolean back = false;
        for (Object argument : arguments) {
            back |= argument instanceof Link link && link.direction() == Direction.BACKWARD;
            Object named = argument instanceof Link link ? link.relation() : argument;
            text.append(' ').append(named instanceof Symbol symbol ? relation(symbol) : named);
        }
        return "(" + function + (back ? BACK : "") + text + ")";
    }

    static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    static boolean isBare(int character) {
        return !Character.isWhitespace(character) && "()\"".indexOf(character) < 0;
    }

    /** A relation needs quotes only if it would not read back as one word. */
    private static String relation(Symbol relation) {
        String text = relation.text();
        return !text.isEmpty() && text.chars().allMatch(Syntax::isBare) ? text : quote(text);
    }
}

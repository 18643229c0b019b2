package dev.engram.index.internal.facts;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Symbol;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a table is called: its document's id, and from the second table on also # and its number.
 *
 * @param heading the nearest one above it, such as its sheet's name
 */
public record TableName(
        String document, int number, @Nullable String heading) {
    private static final Pattern EXTENSION = Pattern.compile("\\.\\p{Alpha}+$");

    /** The start of a file's name, which is the same for a table's id and for all that it can be called. */
    public static String stem(String name) {
        String file = name.replaceFirst("(?s)#.*", "");
        return Symbol.of(file.substring(file.lastIndexOf('/') + 1).replaceFirst("(?s)\\..*", ""))
                .key();
    }

    /**
     * The tables that a name means, which are of one document. It may leave out the id's folders, and its extension.
     *
     * @param wanted an id, for all of its tables, or an id with # and a table's number or heading
     * @throws InvalidInputException if it fits several documents equally
     */
    public static <T> List<T> choose(Collection<T> tables, Function<T, TableName> names, String wanted) {
        int best = tables.stream()
                .mapToInt(table -> names.apply(table).fit(wanted))
                .max()
                .orElse(0);
        List<T> chosen = tables.stream()
                .filter(table -> best > 0 && names.apply(table).fit(wanted) == best)
                .sorted(Comparator.comparingInt(table -> names.apply(table).number))
                .toList();
        List<String> documents = chosen.stream()
                .map(table -> names.apply(table).document)
                .distinct()
                .sorted()
                .limit(5)
                .toList();
        if (documents.size() > 1) {
            throw new InvalidInputException(
                    "\"" + wanted + "\" fits several tables. Give a whole id: " + String.join(", ", documents) + ".");
        }
        return chosen;
    }

    private int fit(String wanted) {
        int fit = 2 * fitOfDocument(wanted);
        for (int mark = wanted.indexOf('#'); mark >= 0; mark = wanted.indexOf('#', mark + 1)) {
            String which = wanted.substring(mark + 1);
            if (which.equals(Integer.toString(number)) || which.equalsIgnoreCase(heading)) {
                fit = Math.max(fit, 2 * fitOfDocument(wanted.substring(0, mark)) - 1);
            }
        }
        return fit;
    }

    private int fitOfDocument(String id) {
        if (document.equals(id)) {
            return 3;
        }
        if (document.endsWith("/" + id)) {
            return 2;
        }
        String own = EXTENSION.matcher("/" + document).replaceFirst("");
        return own.endsWith(EXTENSION.matcher("/" + id).replaceFirst("")) ? 1 : 0;
    }

    @Override
    public String toString() {
        return number == 1 ? document : document + "#" + number;
    }
}

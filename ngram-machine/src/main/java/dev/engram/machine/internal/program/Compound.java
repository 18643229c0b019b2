package dev.engram.machine.internal.program;

import dev.engram.index.Symbol;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Symbols that are made of others. They let a triple carry a longer tuple, which then costs one look-up: "Bill gave Fred
 * the milk" is ("Bill + Fred", gave, "milk").
 */
public enum Compound {
    /** All of its parts, in order. */
    JOINT(" + "),
    /** One of its parts, and it is not known which. */
    EITHER(" | ");

    private final String joiner;

    Compound(String joiner) {
        this.joiner = joiner;
    }

    /** A single part stays as it is. */
    public Symbol of(List<Symbol> parts) {
        return parts.size() == 1
                ? parts.get(0)
                : Symbol.of(parts.stream().map(Symbol::text).collect(Collectors.joining(joiner)));
    }

    /** Any other symbol is its own one part. */
    public List<Symbol> parts(Symbol symbol) {
        return symbol.text().contains(joiner)
                ? Stream.of(symbol.text().split(Pattern.quote(joiner), -1))
                        .map(Symbol::of)
                        .toList()
                : List.of(symbol);
    }
}

package dev.engram.index.internal.facts;

import dev.engram.index.Symbol;

/** A relation, crossed in one direction. */
public record Link(Symbol relation, Direction direction) {
    public Link reversed() {
        return new Link(relation, direction.opposite());
    }
}

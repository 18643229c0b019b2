package dev.engram.index;

import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.Direction;

/** What a fact says: (subject, relation, object). */
public record Tuple(Symbol subject, Symbol relation, Symbol object) {
    /** From three symbols as they are written. */
    public static Tuple of(String subject, String relation, String object) {
        return new Tuple(Symbol.of(subject), Symbol.of(relation), Symbol.of(object));
    }

    /** The end at which a hop in this direction starts. */
    @Internal
    public Symbol source(Direction direction) {
        return direction == Direction.FORWARD ? subject : object;
    }

    /** The end at which a hop in this direction arrives. */
    @Internal
    public Symbol target(Direction direction) {
        return direction == Direction.FORWARD ? object : subject;
    }
}

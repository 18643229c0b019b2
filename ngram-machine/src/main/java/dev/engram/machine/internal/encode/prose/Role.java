package dev.engram.machine.internal.encode.prose;

/** What a token is to a predicate. A model's outputs stand in this order. */
public enum Role {
    NONE,
    RELATION,
    SUBJECT_START,
    SUBJECT_REST,
    OBJECT_START,
    OBJECT_REST,
    /** It leads to a qualifier: the "in" of "joined Acme in 2019". */
    PREPOSITION,
    QUALIFIER_START,
    QUALIFIER_REST;

    /** That of the further tokens of a phrase that starts with this one. */
    public Role rest() {
        return switch (this) {
            case SUBJECT_START -> SUBJECT_REST;
            case OBJECT_START -> OBJECT_REST;
            case QUALIFIER_START -> QUALIFIER_REST;
            default -> this;
        };
    }

    /** Whether it can come right after another. */
    boolean follows(Role before) {
        return before.rest() == this || (this != SUBJECT_REST && this != OBJECT_REST && this != QUALIFIER_REST);
    }

    /** "I'm" and "we've" are one word, and yet a subject and a relation. */
    boolean sharesWordWith(Role before) {
        return before.rest() == this || (before == SUBJECT_START && this == RELATION);
    }
}

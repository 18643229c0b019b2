package dev.engram.machine.internal.clauses;

/** What a token is to a predicate. A model's outputs stand in this order. */
public enum Role {
    NONE,
    RELATION,
    SUBJECT_START,
    SUBJECT_REST,
    ARGUMENT_START,
    ARGUMENT_REST;

    /** Whether it can come right after another. */
    boolean follows(Role before) {
        return switch (this) {
            case SUBJECT_REST -> before == SUBJECT_START || before == SUBJECT_REST;
            case ARGUMENT_REST -> before == ARGUMENT_START || before == ARGUMENT_REST;
            default -> true;
        };
    }

    /** Whether it belongs to the phrase that began with another. */
    boolean goesOnWith(Role first) {
        return switch (first) {
            case SUBJECT_START -> this == SUBJECT_REST;
            case ARGUMENT_START -> this == ARGUMENT_REST;
            default -> this == first;
        };
    }

    /** "I'm" and "we've" are one word, and yet a subject and a relation. */
    boolean sharesWordWith(Role before) {
        return goesOnWith(before) || (before == SUBJECT_START && this == RELATION);
    }
}

package dev.engram.machine.internal.questions;

/** What sort of thing a name stands for, or a word of a question leads to. A model's outputs stand in this order. */
public enum Kind {
    /** Of a word that leads to nothing. */
    NONE,
    PERSON,
    /** A team, a company or a school. */
    GROUP,
    /** A room or a building. */
    PREMISES,
    CITY,
    REGION,
    /** A service, a machine, a product or any other thing. */
    THING,
    /** A project, a ticket or an event. */
    UNDERTAKING,
    /** A document, a book, a film or a song. */
    WORK,
    DATE,
    NUMBER,
    /** A common noun, such as a trade or a game. */
    TERM
}

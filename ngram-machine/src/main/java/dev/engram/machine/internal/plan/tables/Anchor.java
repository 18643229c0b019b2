package dev.engram.machine.internal.plan.tables;

import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Measure;
import java.util.BitSet;

/**
 * Some words of a question, and the rows that they pick out by one column.
 *
 * @param literal what a program writes for them
 * @param cover how much of a cell they are; for a guess, how alike the two are
 * @param verbatim whether the question has the literal as it is written
 */
public record Anchor(
        Kind kind, Measure measure, int first, int last, String literal, BitSet rows, double cover, boolean verbatim) {
    public enum Kind {
        /** The words are a whole cell. */
        WHOLE,
        PART,
        /** One of them is only near a cell's word. */
        NEAR,
        /** No word is the label of these rows, but one may mean it. */
        GUESS,
        /** A number or a date, which no cell need equal. */
        AMOUNT
    }

    long words() {
        return TableQuestion.span(first, last);
    }

    int column() {
        return measure.column().index();
    }

    /** How clearly the question means these rows, from 0 to 1. */
    public double strength() {
        return switch (kind) {
            case WHOLE -> 1;
            case PART -> 0.4 + 0.5 * cover;
            case NEAR -> 0.3 + 0.4 * cover;
            case GUESS -> 0.3 * cover;
            case AMOUNT -> verbatim ? (rows.isEmpty() ? 0.6 : 0.8) : 0.35;
        };
    }

    /** Whether the rows are those that contain the literal, and not those that equal it. */
    boolean contains() {
        return contains(kind, measure.column(), literal);
    }

    static boolean contains(Kind kind, Column column, String literal) {
        return (kind == Kind.PART && !column.isList()) || (kind != Kind.AMOUNT && !column.has(literal));
    }
}

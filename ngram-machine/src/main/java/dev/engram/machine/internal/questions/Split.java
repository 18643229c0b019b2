package dev.engram.machine.internal.questions;

import org.jspecify.annotations.Nullable;

/**
 * A question as simple ones.
 *
 * @param whole all of it as one question, with "which" for the words that ask for a count or a list
 * @param inner the question whose answer goes between {@code before} and {@code after}; null if there is none
 * @param before the outer question up to that answer, or all of it
 */
public record Split(String whole, @Nullable String inner, String before, String after, Amount amount) {
    public static Split none(String whole, Amount amount) {
        return new Split(whole, null, whole, "", amount);
    }
}

package dev.engram.machine.internal.program;

/** What a filter asks of the symbols that a value leads to. */
public enum Condition {
    /** One of them is among the others. */
    IS("filter"),
    /** None of them is. */
    IS_NOT("filter-not"),
    ABOVE("filter-above"),
    BELOW("filter-below"),
    AT_LEAST("filter-at-least"),
    AT_MOST("filter-at-most"),
    /** A cell has the words of one of the others. */
    WITH("filter-with"),
    WITHOUT("filter-without");

    private final String function;

    Condition(String function) {
        this.function = function;
    }

    /** Whether it compares numbers or dates. */
    boolean compares() {
        return this != IS && this != IS_NOT && !readsWords();
    }

    boolean readsWords() {
        return this == WITH || this == WITHOUT;
    }

    boolean negates() {
        return this == IS_NOT || this == WITHOUT;
    }

    String function() {
        return function;
    }

    /** Whether a comparison's result, which is negative for less, meets it. */
    public boolean admits(int comparison) {
        return switch (this) {
            case IS, WITH -> comparison == 0;
            case IS_NOT, WITHOUT -> comparison != 0;
            case ABOVE -> comparison > 0;
            case BELOW -> comparison < 0;
            case AT_LEAST -> comparison >= 0;
            case AT_MOST -> comparison <= 0;
        };
    }
}

package dev.engram.machine.internal.program;

/** Which of a symbol's tuples a hop crosses. */
public enum Reach {
    /** Every tuple that holds. */
    ALL("hop"),
    /** Only the one with the latest fact. */
    LATEST("latest"),
    /** The few latest tuples that hold. */
    RECENT("recent");

    private final String function;

    Reach(String function) {
        this.function = function;
    }

    String function() {
        return function;
    }
}

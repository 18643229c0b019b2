package dev.engram.benchmarks.lifelong;

import dev.engram.index.InvalidInputException;
import java.util.Random;
import java.util.stream.Stream;

/** The bAbI tasks that have a life-long story. */
public enum Task {
    PLACES(1),
    THINGS(2),
    EARLIER_PLACES(3),
    YES_OR_NO(6),
    COUNTS(7),
    LISTS(8),
    PRONOUNS(11),
    FEARS(15),
    COLOURS(16);

    final int number;

    Task(int number) {
        this.number = number;
    }

    static Task numbered(int number) {
        return Stream.of(values())
                .filter(task -> task.number == number)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("The tasks are 1, 2, 3, 6, 7, 8, 11, 15 and 16."));
    }

    /** Four people could say nothing new about their kinds. */
    boolean has(Form form) {
        return form == Form.WIDE || (this != FEARS && this != COLOURS);
    }

    World world(Form form, Random random) {
        if (!has(form)) {
            throw new InvalidInputException("Task " + number + " has only the wide form.");
        }
        return this == FEARS || this == COLOURS
                ? new Creatures(random, form.people, this == FEARS)
                : new Wanderers(random, form.people, this);
    }
}

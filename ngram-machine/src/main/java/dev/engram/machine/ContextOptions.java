package dev.engram.machine;

import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import java.time.Instant;

/**
 * How to gather a {@link Context}. Start from {@link #DEFAULT}: each {@code with} method returns a changed copy.
 *
 * @param upTo the moment to look as of; {@link Order#END} is the present
 * @param budget the most tokens of the block, by an estimate that errs on the high side
 * @param filter which documents count
 */
public record ContextOptions(Order upTo, int budget, Filter filter) {
    /** The highest budget. */
    public static final int MAX_BUDGET = 100_000;

    /** As of the present, 2,000 tokens from all documents. */
    public static final ContextOptions DEFAULT = new ContextOptions(Order.END, 2000, Filter.NONE);

    /** Refuses a budget that is out of range with an {@link InvalidInputException}. */
    public ContextOptions {
        if (budget < 1 || budget > MAX_BUDGET) {
            throw new InvalidInputException(
                    "The budget must be from 1 to " + MAX_BUDGET + " tokens, not " + budget + ".");
        }
    }

    /** Only documents up to this time count, those of that very microsecond included. */
    public ContextOptions withAsOf(Instant time) {
        return new ContextOptions(Order.asOf(time), budget, filter);
    }

    public ContextOptions withBudget(int budget) {
        return new ContextOptions(upTo, budget, filter);
    }

    public ContextOptions withFilter(Filter filter) {
        return new ContextOptions(upTo, budget, filter);
    }
}

package dev.engram.machine;

import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import java.time.Instant;

/**
 * How to make a {@link Profile}. Start from {@link #DEFAULT}: each {@code with} method returns a changed copy.
 *
 * @param upTo the latest moment to look at
 * @param history whether to give the facts that no longer hold too
 */
public record ProfileOptions(Order upTo, int limit, boolean history, Filter filter) {
    /** The newest twenty facts that hold now. */
    public static final ProfileOptions DEFAULT = new ProfileOptions(Order.END, 20, false, Filter.NONE);

    /** Each fact of a sentence is put to the verifier. */
    public static final int MAX_LIMIT = 200;

    public ProfileOptions {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new InvalidInputException("A profile's limit must be from 1 to " + MAX_LIMIT + ".");
        }
    }

    public ProfileOptions withAsOf(Instant time) {
        return new ProfileOptions(Order.asOf(time), limit, history, filter);
    }

    public ProfileOptions withLimit(int limit) {
        return new ProfileOptions(upTo, limit, history, filter);
    }

    public ProfileOptions withHistory(boolean history) {
        return new ProfileOptions(upTo, limit, history, filter);
    }

    public ProfileOptions withFilter(Filter filter) {
        return new ProfileOptions(upTo, limit, history, filter);
    }
}

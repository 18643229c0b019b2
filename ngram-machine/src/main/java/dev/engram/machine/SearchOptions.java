package dev.engram.machine;

import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import java.time.Instant;

/**
 * How to search. Start from {@link #DEFAULT}: each {@code with} method returns a changed copy.
 *
 * @param upTo the moment to search as of; {@link Order#END} is the present
 * @param limit the most passages to return, at least 1
 * @param rerank whether a cross-encoder reads the best passages again, which is better and much slower
 * @param filter which documents count
 */
public record SearchOptions(Order upTo, int limit, boolean rerank, Filter filter) {
    /** As of the present, the best 10 of all, not reranked. */
    public static final SearchOptions DEFAULT = new SearchOptions(Order.END, 10, false, Filter.NONE);

    /** Refuses a limit below 1 with an {@link InvalidInputException}. */
    public SearchOptions {
        if (limit < 1) {
            throw new InvalidInputException("The limit must be at least 1, not " + limit + ".");
        }
    }

    /** Only documents up to this time count, those of that very microsecond included. */
    public SearchOptions withAsOf(Instant time) {
        return new SearchOptions(Order.asOf(time), limit, rerank, filter);
    }

    public SearchOptions withLimit(int limit) {
        return new SearchOptions(upTo, limit, rerank, filter);
    }

    public SearchOptions withRerank(boolean rerank) {
        return new SearchOptions(upTo, limit, rerank, filter);
    }

    public SearchOptions withFilter(Filter filter) {
        return new SearchOptions(upTo, limit, rerank, filter);
    }
}

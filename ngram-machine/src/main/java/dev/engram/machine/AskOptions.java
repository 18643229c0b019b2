package dev.engram.machine;

import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How to answer a question or run a program. Start from {@link #DEFAULT}: each {@code with} method returns a changed
 * copy.
 *
 * @param upTo the moment to answer as of; {@link Order#END} is the present
 * @param minConfidence from 0 to 1: answers below it are withheld, so 0 gives the best guess
 * @param limit the most answers to return, at least 1
 * @param answerer the one answerer to use, or null for the most confident of the model's
 * @param table the table that a question is about, or null to let the model choose among the tables and all else
 * @param filter which documents count
 */
public record AskOptions(
        Order upTo,
        double minConfidence,
        int limit,
        @Nullable String answerer,
        @Nullable String table,
        Filter filter) {
    /** As of the present, up to 100 answers that have a confidence of at least 0.5, by any answerer. */
    public static final AskOptions DEFAULT = new AskOptions(Order.END, 0.5, 100, null, null, Filter.NONE);

    /** Refuses, with an {@link InvalidInputException}, a minimum confidence or a limit that is out of range. */
    public AskOptions {
        if (!(minConfidence >= 0 && minConfidence <= 1)) {
            throw new InvalidInputException("The minimum confidence must be from 0 to 1, not " + minConfidence + ".");
        }
        if (limit < 1) {
            throw new InvalidInputException("The limit must be at least 1, not " + limit + ".");
        }
    }

    /** Only facts up to this place in history count. {@link #withAsOf} takes a time instead. */
    public AskOptions withUpTo(Order upTo) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table, filter);
    }

    /** Only documents up to this time count, those of that very microsecond included. */
    public AskOptions withAsOf(Instant time) {
        return withUpTo(Order.asOf(time));
    }

    /** Answers as if the space had only the documents that the filter admits. */
    public AskOptions withFilter(Filter filter) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table, filter);
    }

    /** Trades wrong answers for missing ones: 0 gives the best guess, and 1 only what is certain. */
    public AskOptions withMinConfidence(double minConfidence) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table, filter);
    }

    /** Leaves out the answers after so many, and the reply is then {@linkplain Reply#truncated() truncated}. */
    public AskOptions withLimit(int limit) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table, filter);
    }

    /**
     * Asks one answerer alone, or all for null. Every model takes {@code facts}, which never reads a sentence again. A question
     * for one that the model lacks is refused, with the names of those that it has.
     */
    public AskOptions withAnswerer(@Nullable String answerer) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table, filter);
    }

    /**
     * Puts a question to one table alone, by its document's id, which may lack its folders and its extension. With null, the
     * model chooses.
     */
    public AskOptions withTable(@Nullable String table) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table, filter);
    }
}

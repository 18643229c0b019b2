package dev.engram.machine;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How to answer a question or run a program.
 *
 * @param upTo the moment to answer as of
 * @param minConfidence answers below it are withheld; 0 gives the best guess
 * @param limit the most answers to return
 * @param answerer the one answerer to use, or null for the most confident of the model's
 * @param table the table that a question is about, or null to let the model choose among the tables and all else
 */
public record AskOptions(
        Order upTo,
        double minConfidence,
        int limit,
        @Nullable String answerer,
        @Nullable String table) {
    public static final AskOptions DEFAULT = new AskOptions(Order.END, 0.5, 100, null, null);

    public AskOptions {
        if (!(minConfidence >= 0 && minConfidence <= 1)) {
            throw new InvalidInputException("The minimum confidence must be from 0 to 1, not " + minConfidence + ".");
        }
        if (limit < 1) {
            throw new InvalidInputException("The limit must be at least 1, not " + limit + ".");
        }
    }

    public AskOptions withUpTo(Order upTo) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table);
    }

    /** Only documents up to this time count, those of that very microsecond included. */
    public AskOptions withAsOf(Instant time) {
        return withUpTo(Order.asOf(time));
    }

    public AskOptions withMinConfidence(double minConfidence) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table);
    }

    public AskOptions withLimit(int limit) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table);
    }

    public AskOptions withAnswerer(@Nullable String answerer) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table);
    }

    public AskOptions withTable(@Nullable String table) {
        return new AskOptions(upTo, minConfidence, limit, answerer, table);
    }
}

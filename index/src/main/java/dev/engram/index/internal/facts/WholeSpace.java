package dev.engram.index.internal.facts;

import dev.engram.index.Filter;
import dev.engram.index.Order;
import dev.engram.index.SpaceContents;

/** One space of a snapshot, both as users list it and as answering reads it. */
public interface WholeSpace extends SpaceContents, SpaceView {
    /** The space as if it had only the documents that a filter admits. Its {@link #stats} are still the whole's. */
    WholeSpace narrowed(Filter filter);

    /**
     * The bound for a read as of a moment. For {@link Order#END} that is the present, which leaves out what is dated in the
     * future, with some minutes of slack for the writers' clocks.
     */
    Order bound(Order upTo);
}

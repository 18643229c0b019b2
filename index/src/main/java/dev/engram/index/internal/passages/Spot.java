package dev.engram.index.internal.passages;

import dev.engram.index.Order;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A passage as an index has it, with how it matches one search. A search has one object for each passage. */
public interface Spot {
    /** In {@link #where}, the bit of the title, the headings, the columns and the speaker. */
    int SETTING = 1 << PassageCutter.SENTENCES;

    Comparator<Spot> OLDEST_FIRST = Comparator.comparing(Spot::order).thenComparingLong(Spot::address);

    Order order();

    /** Where its store keeps its first sentence. Those of a document are numbered in a row. */
    long address();

    /** The address after that of its last sentence. */
    long end();

    /** Whether its document has a speaker or a thread. */
    boolean isTurn();

    /** Whether it has a question mark. */
    boolean asks();

    int words();

    @Nullable
    Vector vector();

    /** With the vector of the search, or NaN if either lacks one. */
    double cosine();

    /** Of the best term that it has for the {@link Sought} with this number, or 0. */
    float strength(int sought);

    /** A bit for each of its sentences that has that term, and {@link #SETTING}. */
    int where(int sought);
}

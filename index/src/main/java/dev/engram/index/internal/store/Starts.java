package dev.engram.index.internal.store;

import dev.engram.index.Symbol;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.util.BytesRef;

/**
 * Says which words of a question are symbols, or may begin one. To learn that some are not takes a seek in every
 * segment, so it remembers those that it did not find, and first asks whether any symbol has their spaces and
 * punctuation. Safe for many threads.
 */
final class Starts {
    private static final int REMEMBERED = 65_536;

    /** In bytes. A longer prefix is rare, and so many of them would fill a small heap. */
    private static final int LONGEST_REMEMBERED = 64;

    private record Prefix(String field, BytesRef bytes) {}

    private final Set<Prefix> absent = ConcurrentHashMap.newKeySet();

    boolean mentions(Hops hops, Slice slice, Symbol symbol) throws IOException {
        long space = slice.space().number();
        return hasMarks(hops, space, symbol) && starts(hops, slice, TermBytes.symbol(space, symbol), true);
    }

    /** Deleted facts count until their segment is merged. */
    boolean mayStart(Hops hops, Slice slice, Symbol start) throws IOException {
        long space = slice.space().number();
        return hasMarks(hops, space, start) && starts(hops, slice, TermBytes.symbolStart(space, start), false);
    }

    private boolean starts(Hops hops, Slice slice, BytesRef prefix, boolean live) throws IOException {
        return has(hops, new Prefix(Rows.LINKS, prefix), live)
                || (!slice.withRecords().isEmpty() && has(hops, new Prefix(Rows.RECORDS, prefix), live));
    }

    private boolean hasMarks(Hops hops, long space, Symbol symbol) throws IOException {
        List<BytesRef> marks = new ArrayList<>();
        TermBytes.marks(space, symbol.key(), marks);
        for (BytesRef mark : marks) {
            if (!has(hops, new Prefix(Rows.MARKS, mark), false)) {
                return false;
            }
        }
        return true;
    }

    private boolean has(Hops hops, Prefix prefix, boolean live) throws IOException {
        if (absent.contains(prefix)) {
            return false;
        }
        if (hops.has(prefix.field(), prefix.bytes(), live)) {
            return true;
        }
        if (absent.size() >= REMEMBERED) {
            absent.clear();
        }
        if (prefix.bytes().length <= LONGEST_REMEMBERED) {
            absent.add(prefix);
        }
        return false;
    }
}

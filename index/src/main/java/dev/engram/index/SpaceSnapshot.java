package dev.engram.index;

import java.util.List;

/** One space at one position: its documents, facts, search and counts. Later writes do not change it. */
public interface SpaceSnapshot extends SpaceContents {
    /**
     * The passages that match some words best.
     *
     * @param words plain text, which has no query syntax
     * @param upTo the latest moment to look at; {@link Order#END} is the present
     */
    List<Passage> search(String words, int limit, Order upTo);
}

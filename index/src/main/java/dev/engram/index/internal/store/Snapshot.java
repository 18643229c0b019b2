package dev.engram.index.internal.store;

import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.WholeSpace;
import java.util.List;

/**
 * A store at one position. Later writes do not change it, and it stays usable until it is closed, even if the store is
 * closed first. Any thread may use it. It pins files and memory, so close it promptly.
 */
public interface Snapshot extends AutoCloseable {
    long position();

    /** Every space, by name. */
    List<Space> spaces();

    /**
     * One space, usable until this snapshot is closed.
     *
     * @throws NoSuchSpaceException if it does not exist
     */
    WholeSpace space(String name);

    @Override
    void close();
}

package dev.engram.index.internal.facts;

import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.SpaceSnapshot;
import java.util.List;

/** One space of a snapshot, both as users list it and as answering reads it. */
public interface WholeSpace extends SpaceSnapshot, SpaceView {
    @Override
    default List<Passage> search(String words, int limit, Order upTo) {
        return SpaceView.super.search(words, limit, upTo);
    }
}

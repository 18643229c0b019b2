package dev.engram.training.internal.domain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Endless batches that pass through all items, in a new order each time. */
final class Draws<T> {
    private final List<T> items;
    private final int size;
    private final SplittableRandom random;
    private int next;

    Draws(List<T> items, int size, SplittableRandom random) {
        this.items = new ArrayList<>(items);
        this.size = Math.min(size, items.size());
        this.random = random;
    }

    List<T> next() {
        List<T> batch = new ArrayList<>(size);
        while (batch.size() < size) {
            Collections.swap(items, next, next + random.nextInt(items.size() - next));
            batch.add(items.get(next));
            next = (next + 1) % items.size();
        }
        return batch;
    }
}

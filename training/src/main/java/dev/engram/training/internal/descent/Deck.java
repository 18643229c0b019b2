package dev.engram.training.internal.descent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Deals items in a random order, each once, and then shuffles again. */
public final class Deck<T> {
    private final List<T> items;
    private final Random random;
    private int next;

    public Deck(List<T> items, Random random) {
        this.items = new ArrayList<>(items);
        this.random = random;
    }

    /** Any item, without using it up. */
    public T any() {
        return items.get(random.nextInt(items.size()));
    }

    public T deal() {
        if (next == 0) {
            Collections.shuffle(items, random);
        }
        T item = items.get(next);
        next = (next + 1) % items.size();
        return item;
    }
}

package dev.engram.machine.internal.layers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Cuts examples into batches and samples. */
public final class Batches {
    private Batches() {}

    /** Views of a list, in order. Only the last is smaller. */
    public static <T> List<List<T>> of(List<T> all, int size) {
        return IntStream.iterate(0, from -> from < all.size(), from -> from + size)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + size)))
                .toList();
    }

    /** Each example once in each of some passes, which are shuffled apart. */
    public static <T> List<List<T>> shuffled(List<T> all, int size, int passes, Random random) {
        List<List<T>> lots = new ArrayList<>();
        for (int pass = 0; pass < passes; pass++) {
            List<T> shuffled = new ArrayList<>(all);
            Collections.shuffle(shuffled, random);
            lots.addAll(of(shuffled, size));
        }
        return lots;
    }

    /** At most so many, evenly spaced. */
    public static <T> List<T> spread(List<T> all, int limit) {
        return all.size() <= limit
                ? all
                : IntStream.range(0, limit)
                        .mapToObj(i -> all.get((int) ((long) i * all.size() / limit)))
                        .toList();
    }
}

package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Space;
import dev.engram.index.SpacePatterns;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.internal.Models;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps a store's spaces as the catalog has them. Each step can be repeated, so a crash between two does no harm.
 *
 * <p>A new generation is complete only at some offsets of the facts topic. Until the store has read that far, the space
 * is <i>unsettled</i>: the old generation answers, and the node claims no progress. No partition is read past those
 * offsets before the switch, because what follows there can be for a third generation.
 */
final class FollowedSpaces {
    private final Map<String, List<Space>> held = new HashMap<>();
    private final Set<String> unsettled = new HashSet<>();
    private final SpacePatterns served;
    private final Store store;
    private final Catalog catalog;
    private final Function<String, byte[]> models;

    FollowedSpaces(KafkaSettings settings, Store store, Catalog catalog, Models models) {
        served = new SpacePatterns(settings.spaces());
        this.store = store;
        this.catalog = catalog;
        this.models = hash -> models.byHash(hash).bytes();
    }

    void dropUnserved() {
        store.spaces().stream()
                .map(Space::name)
                .filter(name -> !served.covers(name))
                .forEach(store::dropSpace);
    }

    /** Takes in what the catalog has read since the last call. */
    void follow() {
        List<String> changed =
                catalog.takeChanged().stream().filter(served::covers).toList();
        List<Space> missing = new ArrayList<>();
        for (String name : changed) {
            SpaceState state = catalog.state(name);
            Space have = store.space(name).orElse(null);
            if (have != null && (state.current() == null || have.generation() < state.born())) {
                store.dropSpace(name);
                have = null;
            }
            if (have == null && state.current() != null) {
                missing.add(state.current());
            }
        }
        if (!missing.isEmpty()) {
            store.createSpaces(missing, models);
        }
        for (String name : changed) {
            prepareNext(name);
            if (catalog.state(name).since().isEmpty()) {
                unsettled.remove(name);
            } else {
                unsettled.add(name);
            }
        }
    }

    Optional<Space> generationOf(DocumentKey key) {
        return held.getOrDefault(key.space(), List.of()).stream()
                .filter(space -> space.generation() == key.generation())
                .findFirst();
    }

    /** The offset before which a partition may be read now. */
    long limit(int partition) {
        return unsettled.stream()
                .min(Comparator.comparingLong(catalog::switchedAt))
                .map(name -> catalog.state(name).since().get(partition))
                .orElse(Long.MAX_VALUE);
    }

    /** Switches the spaces whose offsets the store has reached, and returns whether none is left unsettled. */
    boolean settle(List<Long> positions) {
        for (String name : List.copyOf(unsettled)) {
            SpaceState state = catalog.state(name);
            if (LagClock.behind(positions, state.since()) == 0) {
                Space current = requireNonNull(state.current());
                if (!store.space(name).equals(Optional.of(current))) {
                    store.switchGeneration(current, false);
                    prepareNext(name);
                }
                unsettled.remove(name);
            }
        }
        return unsettled.isEmpty();
    }

    private void prepareNext(String name) {
        SpaceState state = catalog.state(name);
        Space have = store.space(name).orElse(null);
        Space next = Objects.equals(have, state.current()) ? state.next() : state.current();
        if (next != null) {
            store.beginGeneration(next, models);
        } else if (store.nextGeneration(name).isPresent()) {
            store.dropNextGeneration(name);
        }
        held.put(name, Stream.of(have, next).filter(Objects::nonNull).toList());
    }
}

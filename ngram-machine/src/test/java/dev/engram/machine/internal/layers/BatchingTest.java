package dev.engram.machine.internal.layers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.djl.engine.EngineException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class BatchingTest {
    private final List<String> texts =
            new Random(1).ints(100, 0, 50).mapToObj("x "::repeat).toList();
    private final List<List<String>> batches = new CopyOnWriteArrayList<>();

    private List<Integer> lengths(List<String> batch, int room) {
        batches.add(batch);
        if (batch.size() > room) {
            throw new EngineException("CUDA out of memory. Tried to allocate 2.00 GiB.");
        }
        return batch.stream().map(String::length).toList();
    }

    @Test
    void batchesAreOfLikeLengthAndResultsKeepTheirOrder() {
        assertThat(new Batching(30).map(texts, batch -> lengths(batch, 30)))
                .isEqualTo(texts.stream().map(String::length).toList());

        assertThat(batches).hasSize(4);
        assertThat(batches.stream()
                        .sorted(Comparator.comparing(batch -> batch.get(0)))
                        .flatMap(List::stream))
                .isSortedAccordingTo(Comparator.comparingInt(String::length));
    }

    @Test
    void runningOutOfMemoryHalvesTheBatchForGood() {
        Batching batching = new Batching(100);

        assertThat(batching.map(texts, batch -> lengths(batch, 30)))
                .isEqualTo(texts.stream().map(String::length).toList());
        batching.map(texts, batch -> lengths(batch, 30));

        assertThat(batches.stream().map(List::size)).containsExactly(100, 50, 25, 25, 25, 25, 25, 25, 25, 25);
    }

    @Test
    void noRoomForOneSentenceIsAClearError() {
        assertThatThrownBy(() -> new Batching(100).map(texts, batch -> lengths(batch, 0)))
                .hasMessageContaining("no memory left");
    }

    @Test
    void anotherFailureIsNotTriedAgain() {
        assertThatThrownBy(() -> new Batching(100).map(texts, batch -> {
                    batches.add(batch);
                    throw new EngineException("shapes differ");
                }))
                .hasMessageContaining("shapes differ");
        assertThat(batches).hasSize(1);
    }
}

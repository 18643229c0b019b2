package dev.engram.machine.internal.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TeamworkTest {
    private static final List<Integer> NUMBERS = IntStream.range(0, 500).boxed().toList();

    @Test
    void resultsKeepTheirOrderWhenWorkIsNested() {
        assertThat(Teamwork.map(
                        NUMBERS, i -> Teamwork.map(List.of(i, 0), j -> j).get(0)))
                .isEqualTo(NUMBERS);
    }

    @Test
    void aFailureComesAsItWasThrownWithNoWorkInProgress() {
        var failure = new IllegalStateException();
        var inProgress = new AtomicInteger();

        assertThatThrownBy(() -> Teamwork.map(NUMBERS, i -> {
                    if (i == 40) {
                        throw failure;
                    }
                    inProgress.incrementAndGet();
                    LockSupport.parkNanos(1_000_000);
                    return inProgress.decrementAndGet();
                }))
                .isSameAs(failure);
        assertThat(inProgress).hasValue(0);
    }

    @Test
    void ingestGoesOnWhileASearchNeverEnds() {
        var precedence = new Precedence();

        assertThat(precedence.take(() ->
                        NUMBERS.stream().map(i -> precedence.giveWay(() -> i)).toList()))
                .isEqualTo(NUMBERS);
    }
}

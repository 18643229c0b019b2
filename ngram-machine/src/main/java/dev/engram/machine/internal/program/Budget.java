package dev.engram.machine.internal.program;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What one question or program may spend. Past any of these its results are incomplete, and are marked as cut.
 *
 * @param facts the most facts that it reads in all
 * @param fanOut the most tuples that a hop takes from one symbol
 * @param time null for no deadline, which makes the results the same on any machine
 */
public record Budget(int facts, int fanOut, @Nullable Duration time) {
    public static final Budget DEFAULT = new Budget(200_000, 25_000, Duration.ofSeconds(20));
}

package dev.engram.machine.internal.program;

import dev.engram.index.Passage;
import dev.engram.index.internal.facts.Excerpt;
import java.util.List;

/**
 * Where a {@code match} or {@code read} step found a value.
 *
 * @param confidence that the value answers the step's question, from 0 to 1
 * @param doubts newer sentences that may have changed it
 */
public record Finding(Excerpt excerpt, double confidence, List<Passage> doubts) {}

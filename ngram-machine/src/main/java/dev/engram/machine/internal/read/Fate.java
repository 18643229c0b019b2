package dev.engram.machine.internal.read;

import dev.engram.index.internal.facts.Excerpt;
import org.jspecify.annotations.Nullable;

/**
 * What later sentences have made of a fact, seen from one of its ends.
 *
 * @param isContested whether one seems to give its other end to another thing
 * @param by the sentence that ended it, or that may have
 */
public record Fate(
        boolean isOver, boolean isContested, @Nullable Excerpt by) {}

package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.Symbol;
import java.util.Set;

/**
 * A program that was written and run.
 *
 * @param answers empty if it came to a dead end
 */
public record Attempt(Trace trace, Set<Symbol> answers) {}

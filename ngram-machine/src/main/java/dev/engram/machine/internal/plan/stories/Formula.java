package dev.engram.machine.internal.plan.stories;

import java.util.List;

/** The scripts of a wording whose program is more than hops, in the order in which to try them. */
public record Formula(int blanks, List<Script.Rated> scripts) {}

package dev.engram.training.internal.stories.explore;

import java.util.List;

/**
 * The kind of program that one exploration looks for. Each length gets an exploration of its own, because in a contest
 * between lengths the short programs win early.
 *
 * @param context whether a tuple may take a symbol from the sentence before
 * @param aliases whether a symbol may stand for another
 */
public record ProgramShape(int hops, boolean context, boolean aliases) {
    /** The simplest first. */
    public static final List<ProgramShape> ALL = List.of(
            new ProgramShape(1, false, false),
            new ProgramShape(1, true, false),
            new ProgramShape(2, false, false),
            new ProgramShape(3, false, false),
            new ProgramShape(2, true, false),
            new ProgramShape(1, false, true),
            new ProgramShape(2, false, true),
            new ProgramShape(3, true, false),
            new ProgramShape(3, false, true));

    @Override
    public String toString() {
        return hops
                + (hops == 1 ? " hop" : " hops")
                + (context ? " with context" : "")
                + (aliases ? " with aliases" : "");
    }
}

package dev.engram.machine.internal.plan.stories;

import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.program.Reach;
import java.util.List;
import java.util.stream.IntStream;

/** A hop from the values of the step before, along a relation of the schema. */
public record Move(Reach reach, int relation, Direction direction) {
    /** The most hops that a learned program has. */
    public static final int MOST = 3;

    public static List<Move> all(int relations) {
        return IntStream.range(0, 4 * relations)
                .mapToObj(index -> new Move(
                        (index & 2) == 0 ? Reach.LATEST : Reach.ALL,
                        index / 4,
                        (index & 1) == 0 ? Direction.FORWARD : Direction.BACKWARD))
                .toList();
    }
}

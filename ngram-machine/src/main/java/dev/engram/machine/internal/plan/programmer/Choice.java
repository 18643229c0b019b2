package dev.engram.machine.internal.plan.programmer;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One token of a program, among those that were offered.
 *
 * @param chosen its index, or -1 if none of them is right
 * @param right for each option, the confidence that imitation teaches for it
 */
public record Choice(List<Token> options, int chosen, List<Double> right) {
    public Choice(List<Token> options, int chosen) {
        this(
                options,
                chosen,
                IntStream.range(0, options.size())
                        .mapToObj(i -> i == chosen ? 1.0 : 0.0)
                        .toList());
    }

    public Token token() {
        return options.get(chosen);
    }
}

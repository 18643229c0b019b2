package dev.engram.training.internal.descent;

import java.util.List;
import java.util.Random;

/** Random choices. */
public record Dice(Random random) {
    public boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public String any(String... choices) {
        return pick(List.of(choices));
    }
}

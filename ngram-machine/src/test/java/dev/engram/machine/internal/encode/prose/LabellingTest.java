package dev.engram.machine.internal.encode.prose;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LabellingTest {
    private static final Role[] ROLES = Role.values();

    @Test
    void aSentenceGetsTheBestOfAllAllowedLabellings() {
        Random random = new Random(1);
        for (int i = 0; i < 60; i++) {
            int tokens = 1 + random.nextInt(4);
            Task task = new Task(tokens, random.nextInt(tokens), BitSet.valueOf(new long[] {random.nextInt(8) * 2L}));
            float[] logits = new float[tokens * ROLES.length];
            for (int at = 0; at < logits.length; at++) {
                logits[at] = (float) random.nextGaussian();
            }

            Labelling chosen = Labelling.choose(logits, task.predicate(), task.inner());

            assertThat(allowed(task, List.of())
                            .max(Comparator.comparingDouble(roles -> IntStream.range(0, tokens)
                                    .mapToDouble(token -> logits[
                                            token * ROLES.length
                                                    + List.of(ROLES).indexOf(roles.get(token))])
                                    .sum())))
                    .contains(chosen.roles());
        }
    }

    private record Task(int tokens, int predicate, BitSet inner) {}

    private static Stream<List<Role>> allowed(Task task, List<Role> start) {
        int token = start.size();
        if (token == task.tokens()) {
            return Stream.of(start);
        }
        Role before = token == 0 ? Role.NONE : start.get(token - 1);
        return Stream.of(ROLES)
                .filter(role -> role.follows(before) && (token != task.predicate() || role == Role.RELATION))
                .filter(role -> !task.inner().get(token) || role.sharesWordWith(before))
                .flatMap(role -> allowed(
                        task, Stream.concat(start.stream(), Stream.of(role)).toList()));
    }
}

package dev.engram.machine.internal.encode.prose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import java.util.ArrayList;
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
    void eachTaskOfABatchGetsTheBestOfAllAllowedLabellings() {
        Random random = new Random(1);
        List<Labelling.Task> tasks = new ArrayList<>();
        List<float[]> logits = new ArrayList<>();
        List<List<Role>> expected = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            int tokens = 1 + random.nextInt(4);
            Labelling.Task task = new Labelling.Task(
                    tokens, random.nextInt(tokens), BitSet.valueOf(new long[] {random.nextInt(8) * 2L}));
            int first = logits.size();
            for (int token = 0; token < tokens; token++) {
                logits.add(new float[ROLES.length]);
                for (int role = 0; role < ROLES.length; role++) {
                    logits.get(first + token)[role] = (float) random.nextGaussian();
                }
            }
            tasks.add(task);
            expected.add(allowed(task, List.of())
                    .max(Comparator.comparingDouble(roles -> IntStream.range(0, tokens)
                            .mapToDouble(token ->
                                    logits.get(first + token)[List.of(ROLES).indexOf(roles.get(token))])
                            .sum()))
                    .orElseThrow());
        }

        try (Weights weights = Weights.learnable(1);
                Pass pass = weights.newPass()) {
            assertThat(Labelling.choose(pass, pass.matrix(logits, ROLES.length), tasks))
                    .map(Labelling::roles)
                    .isEqualTo(expected);
        }
    }

    private static Stream<List<Role>> allowed(Labelling.Task task, List<Role> start) {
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

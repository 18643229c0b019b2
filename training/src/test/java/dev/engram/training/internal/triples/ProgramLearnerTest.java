package dev.engram.training.internal.triples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Tuple;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.programmer.Token;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProgramLearnerTest {
    private final List<Tuple> triples = new ArrayList<>();
    private final List<Example> pairs = new ArrayList<>();

    /** Whoever drew a book also wrote it, except in every third book, so most pairs reward both relations. */
    ProgramLearnerTest() {
        for (int i = 0; i < 12; i++) {
            triples.add(Tuple.of("Book " + i, "a_drawn_by", (i % 3 == 2 ? "Artist " : "Author ") + i));
            triples.add(Tuple.of("Book " + i, "b_made_by", "Author " + i));
            pairs.add(new Example("Who is behind Book " + i + "?", List.of("Author " + i), List.of()));
        }
    }

    @Test
    void explorationFindsEveryRewardedProgramOnceAndPutsTheSoundestFirst() {
        List<Exercise> exercises = wordings().groups().get(0).exercises();

        assertThat(exercises.get(2).buffer()).map(ProgramLearnerTest::relation).containsExactly("b_made_by");
        assertThat(exercises.get(1).buffer()).map(ProgramLearnerTest::relation).startsWith("b_made_by", "a_drawn_by");
        assertThat(exercises.get(1).buffer()).map(Trace::tokens).doesNotHaveDuplicates();
    }

    @Test
    void thePolicyLeavesAProgramThatIsRightOnlyByChanceAndASeedRepeatsExactly() {
        assertThat(learn()).isEqualTo(learn());
    }

    private byte[] learn() {
        Explored explored = Explored.of(triples, pairs);
        try (Weights weights = Weights.learnable(1)) {
            ProgramLearner learner = new ProgramLearner(weights, explored, new Random(1));
            learner.learn(ProgramLearner.Method.MAPO, 80, line -> {});
            assertThat(learner.sample(explored.groups().get(0).exercises()))
                    .map(attempt -> relation(attempt.trace()))
                    .containsOnly("b_made_by");
            return weights.toBytes();
        }
    }

    private WordingGroups wordings() {
        return new WordingGroups(pairs, scope(), TripleLearner.repertoire(triples));
    }

    private Scope scope() {
        return Scope.forTraining(FactTable.of(triples), Set.of());
    }

    private static String relation(Trace trace) {
        return ((Token.Cross) trace.tokens().get(1)).link().relation().text();
    }
}

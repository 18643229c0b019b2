package dev.engram.machine.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Tuple;
import dev.engram.machine.internal.model.Example;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.programmer.Lexicon;
import dev.engram.machine.internal.programmer.Scope;
import dev.engram.machine.internal.programmer.Token;
import dev.engram.machine.internal.programmer.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MapoTest {
    private final List<Tuple> triples = new ArrayList<>();
    private final List<Example> pairs = new ArrayList<>();

    /** Whoever drew a book also wrote it, except in every third book, so most pairs reward both relations. */
    MapoTest() {
        for (int i = 0; i < 12; i++) {
            triples.add(Tuple.of("Book " + i, "a_drawn_by", (i % 3 == 2 ? "Artist " : "Author ") + i));
            triples.add(Tuple.of("Book " + i, "b_made_by", "Author " + i));
            pairs.add(new Example("Who is behind Book " + i + "?", List.of("Author " + i), List.of()));
        }
    }

    @Test
    void explorationFindsEveryRewardedProgramOnceAndPutsTheSoundestFirst() {
        List<Exercise> exercises = syllabus().studies().get(0).exercises();

        assertThat(exercises.get(2).buffer()).map(MapoTest::relation).containsExactly("b_made_by");
        assertThat(exercises.get(1).buffer()).map(MapoTest::relation).startsWith("b_made_by", "a_drawn_by");
        assertThat(exercises.get(1).buffer()).map(Trace::tokens).doesNotHaveDuplicates();
    }

    @Test
    void thePolicyLeavesAProgramThatIsRightOnlyByChanceAndASeedRepeatsExactly() {
        assertThat(learn()).isEqualTo(learn());
    }

    private byte[] learn() {
        Syllabus syllabus = syllabus();
        Lexicon lexicon = new Lexicon(GraphLearner.repertoire(triples), syllabus.words());
        List<Exercise> exercises = syllabus.studies().get(0).exercises();
        try (Weights weights = Weights.learnable(1)) {
            Mapo mapo = new Mapo(weights, lexicon, scope(), Noise.NONE, new Random(1));
            Descent descent = new Descent(weights);
            for (int step = 0; step < 40; step++) {
                mapo.step(descent, Mapo.RATE, exercises);
            }
            assertThat(mapo.sample(exercises))
                    .map(attempt -> relation(attempt.trace()))
                    .containsOnly("b_made_by");
            return weights.toBytes();
        }
    }

    private Syllabus syllabus() {
        return new Syllabus(pairs, scope(), GraphLearner.repertoire(triples));
    }

    private Scope scope() {
        return Scope.forTraining(FactTable.of(triples), Set.of());
    }

    private static String relation(Trace trace) {
        return ((Token.Cross) trace.tokens().get(1)).link().relation().text();
    }
}

package dev.engram.training.internal.stories.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDArray;
import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The relaxation that training differentiates must mean what the executor means. */
class ExpectationTest {
    private static final int SYMBOLS = 5;

    /** The relaxation lets a thousandth pass even a sure match. */
    private static final double LEAK = 0.01;

    private final Random random = new Random(7);

    /** A sentence whose relation is 1 with some chance, and otherwise 0. */
    private record Said(int subject, int object, double chanceOfOne, boolean ends) {}

    @Test
    void onHardChoicesItAgreesWithTheExecutor() {
        int answered = 0;
        int throughEndings = 0;
        for (int trial = 0; trial < 600; trial++) {
            List<Said> story = story(10, false);
            List<Link> program = program(1 + random.nextInt(3));
            int relations = 0;
            for (int i = 0; i < story.size(); i++) {
                relations |= (int) story.get(i).chanceOfOne() << i;
            }
            double[] expected = new double[SYMBOLS];
            for (Value answer : execute(story, relations, program)) {
                expected[Integer.parseInt(answer.symbol().text())] = 1;
                answered++;
                throughEndings += answer.grounds().stream()
                                .anyMatch(ground -> ground.fact().fact().ends())
                        ? 1
                        : 0;
            }

            assertThat(relax(story, program)).as("%s over %s", program, story).containsExactly(expected, within(LEAK));
        }
        assertThat(answered).isGreaterThan(100);
        assertThat(throughEndings).isGreaterThan(10);
    }

    @Test
    void aSoftStepIsTheMeanOverAllStores() {
        double mass = 0;
        for (int trial = 0; trial < 40; trial++) {
            List<Said> story = story(7, true);
            List<Link> program = program(1);
            double[] expected = new double[SYMBOLS];
            for (int relations = 0; relations < 1 << story.size(); relations++) {
                double chance = 1;
                for (int i = 0; i < story.size(); i++) {
                    double one = story.get(i).chanceOfOne();
                    chance *= (relations >> i & 1) == 1 ? one : 1 - one;
                }
                for (Value answer : execute(story, relations, program)) {
                    expected[Integer.parseInt(answer.symbol().text())] += chance;
                    mass += chance;
                }
            }

            assertThat(relax(story, program)).containsExactly(expected, within(LEAK));
        }
        assertThat(mass).isGreaterThan(10);
    }

    /** No pair of symbols comes twice in one order, since that is where the two are known to differ. */
    private List<Said> story(int sentences, boolean soft) {
        List<Said> story = new ArrayList<>();
        Set<Integer> pairs = new HashSet<>();
        while (story.size() < sentences) {
            int subject = random.nextInt(SYMBOLS);
            int object = random.nextInt(SYMBOLS);
            if (subject != object && pairs.add(subject * SYMBOLS + object)) {
                story.add(new Said(
                        subject, object, soft ? random.nextDouble() : random.nextInt(2), random.nextInt(4) == 0));
            }
        }
        return story;
    }

    private List<Link> program(int steps) {
        return random.ints(steps, 0, 4)
                .mapToObj(move ->
                        new Link(Symbol.of("" + move / 2), move % 2 == 0 ? Direction.FORWARD : Direction.BACKWARD))
                .toList();
    }

    private static List<Value> execute(List<Said> story, int relations, List<Link> program) {
        FactTable facts = new FactTable();
        for (int i = 0; i < story.size(); i++) {
            Said said = story.get(i);
            facts.add(new Fact(
                    Tuple.of("" + said.subject(), "" + (relations >> i & 1), "" + said.object()), said.ends(), 1));
        }
        Executor executor = new Executor(facts, Set.of(), Order.END);
        List<Value> values = List.of(Value.of(Symbol.of("0")));
        for (Link link : program) {
            values = executor.hop(values, Reach.LATEST, link);
        }
        return Executor.answers(values);
    }

    private static double[] relax(List<Said> story, List<Link> program) {
        int count = story.size();
        double[] pairs = new double[count * 4];
        double[] symbols = new double[count * 2 * SYMBOLS];
        double[] ends = new double[count];
        for (int n = 0; n < count; n++) {
            Said said = story.get(count - 1 - n);
            pairs[n * 4 + 1] = 1;
            symbols[n * 2 * SYMBOLS + said.subject()] = 1;
            symbols[(n * 2 + 1) * SYMBOLS + said.object()] = 1;
            ends[n] = said.ends() ? 1 : 0;
        }
        try (Weights weights = Weights.learnable(0);
                Pass pass = weights.newPass()) {
            Expectation expectation = new Expectation(
                    pass.doubles(pairs, 1, count, 2, 2),
                    pass.doubles(symbols, 1, count, 2, SYMBOLS),
                    pass.doubles(ends, 1, count, 1));
            NDArray values = pass.doubles(new double[] {1, 0, 0, 0, 0}, 1, 1, SYMBOLS);
            for (int step = 0; step < program.size(); step++) {
                NDArray matches = pass.doubles(matches(story, program.get(step)), 1, count, 2);
                values = (step == 0 ? expectation.first(values, matches) : expectation.next(values, matches)).values();
            }
            return expectation.answers(values).toDoubleArray();
        }
    }

    private static double[] matches(List<Said> story, Link link) {
        double[] matches = new double[story.size() * 2];
        for (int n = 0; n < story.size(); n++) {
            double one = story.get(story.size() - 1 - n).chanceOfOne();
            matches[n * 2 + (link.direction() == Direction.FORWARD ? 0 : 1)] =
                    link.relation().text().equals("1") ? one : 1 - one;
        }
        return matches;
    }
}

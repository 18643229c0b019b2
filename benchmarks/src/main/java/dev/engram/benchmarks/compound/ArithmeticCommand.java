package dev.engram.benchmarks.compound;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.plan.decomposer.Agent;
import dev.engram.machine.internal.plan.decomposer.Words;
import dev.engram.training.internal.descent.Descent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * "Learning to Decompose" does not say what its answerers do here. We read it so: the agent deals each operator to a part, a calculator
 * works the parts off in order, and the reward is for the right value. Three parts cannot give that for every expression
 * with parentheses, so those get four.
 */
@Command(
        name = "arithmetic",
        description = "Teaches the decomposer's agent the order of operations, on short expressions.")
public final class ArithmeticCommand implements Callable<Integer> {
    private static final Vocabulary SYMBOLS = new Vocabulary(List.of("+", "-", "*", "/", "(", ")"));
    private static final int BATCH = 32;
    private static final int ROLLOUTS = 5;
    private static final int SCORED = 5000;
    private static final double RATE = 0.002;
    private static final double CURIOSITY = 0.03;

    @Option(names = "--steps", description = "The gradient steps of each run.")
    int steps = 1500;

    @Option(names = "--seed", description = "Of the expressions and of training.")
    long seed = 1;

    /** N symbols, of which Q stand in parentheses. */
    private record Size(int length, int enclosed) {
        List<Expression> draw(int count, Random random) {
            return Stream.generate(() -> Expression.random(length, enclosed, random))
                    .limit(count)
                    .toList();
        }

        @Override
        public String toString() {
            return "N = " + length + ", Q = " + enclosed;
        }
    }

    @Override
    public Integer call() {
        System.out.println("| Taught | Tested | Right values |\n|---|---|---|");
        run(new Size(5, 0), 3, List.of(new Size(20, 0)));
        run(new Size(8, 3), 4, List.of(new Size(13, 3), new Size(13, 7)));
        return 0;
    }

    private void run(Size taught, int parts, List<Size> tested) {
        Random random = new Random(seed);
        try (Weights weights = Weights.learnable(seed)) {
            new Descent(weights).run(0, steps, Descent.falling(RATE, 0.5, steps), step -> pass -> {
                List<Expression> batch = taught.draw(BATCH, random);
                return loss(agent(pass, batch, parts), batch, 1 - (double) step / steps, random);
            });
            for (Size size : tested) {
                List<Expression> expressions = size.draw(SCORED, random);
                try (Pass pass = weights.newPass()) {
                    Agent agent = agent(pass, expressions, parts);
                    long right = IntStream.range(0, SCORED)
                            .filter(i -> expressions.get(i).isSolvedBy(agent.deal(i, null)))
                            .count();
                    System.out.printf(Locale.ROOT, "| %s | %s | %.2f |%n", taught, size, 100.0 * right / SCORED);
                }
            }
        }
    }

    private static NDArray loss(Agent agent, List<Expression> batch, double left, Random random) {
        List<Agent.Rollout> rollouts = new ArrayList<>();
        for (int i = 0; i < ROLLOUTS * batch.size(); i++) {
            int text = i / ROLLOUTS;
            List<Integer> deal = agent.deal(text, random);
            rollouts.add(new Agent.Rollout(text, deal, batch.get(text).isSolvedBy(deal) ? 1 : -1));
        }
        return agent.loss(rollouts, CURIOSITY * left * left);
    }

    private static Agent agent(Pass pass, List<Expression> expressions, int parts) {
        List<List<String>> texts = expressions.stream().map(Expression::symbols).toList();
        return new Agent(pass, new Words(pass, SYMBOLS, false, texts, Noise.NONE), texts, parts);
    }
}

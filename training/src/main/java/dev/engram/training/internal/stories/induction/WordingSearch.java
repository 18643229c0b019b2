package dev.engram.training.internal.stories.induction;

import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Move;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.plan.stories.Script.Close;
import dev.engram.machine.internal.program.Reach;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Finds the program of one question's wording, and the facts that it needs. Simple programs are tried first. */
final class WordingSearch {
    /** With this reward the search ends. The rest is taken for noise. */
    static final double DONE = 0.985;

    /** From this reward on, the winner is worth polishing. */
    private static final double NEAR = 0.8;

    /** How many problems judge a first guess, a climb, and the winner. */
    private static final int GLANCED = 60;

    private static final int CLIMBED = 250;
    private static final int JUDGED = 2000;

    private static final int MOST_SKETCHES = 4000;

    /** No further climb starts after so many changes have been tried. */
    private static final int MOST_TRIALS = 16_000;

    /** So many sketches of one step are climbed for each shape, half as many of two, and so on. */
    private static final int OF_EACH_SHAPE = 6;

    /** Repeated hops need several wordings right at once, so a climb is easily stuck. With so few, it starts over. */
    private static final int FEW_WORDINGS = 8;

    private static final int SHAKES = 20;

    /** The share of the reward that a step, a new relation or an unused name must be worth. */
    private static final double COST = 0.003;

    private final ParsedStories parsed;
    private final Findings findings;
    private final Wording question;
    private final List<Problem> problems;
    private final Random random;
    private int spent;

    /** Sketches of one shape compete for a climb. */
    private record Shape(int steps, int names, Close close, Reach reach) {
        static Shape of(Script script) {
            return new Shape(
                    script.close().followsHops() ? script.moves().size() : 1,
                    script.names().size(),
                    script.close(),
                    script.moves().get(script.moves().size() - 1).reach());
        }
    }

    WordingSearch(ParsedStories parsed, Findings findings, Wording question, List<Problem> problems, Random random) {
        this.parsed = parsed;
        this.findings = findings;
        this.question = question;
        this.problems = problems;
        this.random = random;
    }

    /** Null if no program fits the question's names. */
    @Nullable
    Hypothesis best() {
        List<Problem> climbed = Batches.spread(problems, CLIMBED);
        Hypothesis best = null;
        for (Hypothesis guess : promising()) {
            if (spent > MOST_TRIALS || (best != null && best.reward() >= DONE)) {
                break;
            }
            Hypothesis hypothesis = climb(guess.on(climbed));
            best = best == null || merit(hypothesis) > merit(best) ? hypothesis : best;
        }
        if (best == null || best.reward() < NEAR) {
            return best;
        }
        HillClimb climb = new HillClimb(parsed, best.sketch);
        return climb.pruned(climb.from(best.on(Batches.spread(problems, JUDGED))));
    }

    private List<Hypothesis> promising() {
        List<Problem> glanced = Batches.spread(problems, GLANCED);
        Map<Shape, Integer> taken = new HashMap<>();
        List<Hypothesis> guesses = new ArrayList<>(Sketches.of(parsed, findings, question, problems).stream()
                .sorted(Comparator.comparingInt(sketch -> Shape.of(sketch.outline()).steps))
                .limit(MOST_SKETCHES)
                .map(sketch -> new Hypothesis(sketch, sketch.guess(findings.glossary(), parsed), glanced))
                .sorted(Comparator.comparingDouble(hypothesis -> -merit(hypothesis)))
                .toList());
        guesses.removeIf(hypothesis -> taken.merge(Shape.of(hypothesis.sketch.outline()), 1, Integer::sum)
                        > OF_EACH_SHAPE / Shape.of(hypothesis.sketch.outline()).steps
                && !isKnown(hypothesis));
        guesses.sort(Comparator.comparingInt((Hypothesis hypothesis) -> Shape.of(hypothesis.sketch.outline()).steps)
                .thenComparingInt(this::unusedNames)
                .thenComparing(hypothesis -> hypothesis.sketch.outline().close())
                .thenComparing(hypothesis -> !isKnown(hypothesis)));
        return guesses;
    }

    private Hypothesis climb(Hypothesis start) {
        HillClimb climb = new HillClimb(parsed, start.sketch);
        Hypothesis best = climb.from(start);
        if (best.reward() < DONE && Shape.of(start.sketch.outline()).reach == Reach.ALL) {
            Hypothesis other = climb.from(climb.mirrored(best));
            best = other.score > best.score ? other : best;
        }
        boolean shakes = start.sketch.outline().close() == Close.REACHES
                && climb.freedom() > 0
                && climb.freedom() <= FEW_WORDINGS;
        for (int shake = 0; shakes && shake < SHAKES && best.reward() < DONE; shake++) {
            Hypothesis other = climb.from(climb.shaken(start, random));
            best = other.score > best.score ? other : best;
        }
        spent += climb.trials();
        // A question asked the other way round needs its yes and no exchanged, and words cost.
        Hypothesis turned = start.sketch.outline().close() == Close.REACHES
                ? new Hypothesis(best.sketch.turned(), best.glossary, best.problems)
                : best;
        return turned.score > best.score ? turned : best;
    }

    /** Whether it is short, and needs no new relation. */
    private boolean isKnown(Hypothesis hypothesis) {
        return Shape.of(hypothesis.sketch.outline()).steps < Move.MOST && newRelations(hypothesis) == 0;
    }

    private long newRelations(Hypothesis hypothesis) {
        return hypothesis.sketch.openRelations().stream()
                .filter(openRelation -> openRelation.relation() >= findings.relations())
                .count();
    }

    private int unusedNames(Hypothesis hypothesis) {
        Script script = hypothesis.sketch.outline();
        return question.blanks() - script.names().size() - (script.close().compares() ? 1 : 0);
    }

    private double merit(Hypothesis hypothesis) {
        Shape shape = Shape.of(hypothesis.sketch.outline());
        return hypothesis.score
                - COST
                        * (shape.steps
                                + Math.min(2, newRelations(hypothesis))
                                + 3.0 * unusedNames(hypothesis)
                                + (shape.reach == Reach.ALL ? 0.5 : 0));
    }
}

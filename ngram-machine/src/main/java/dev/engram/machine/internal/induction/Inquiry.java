package dev.engram.machine.internal.induction;

import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.nn.Lots;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.story.Move;
import dev.engram.machine.internal.story.Script;
import dev.engram.machine.internal.story.Script.Close;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Finds the program of one question's wording, and the facts that it needs. Simple programs are tried first. */
final class Inquiry {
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

    private final Primer primer;
    private final Ledger ledger;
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

    Inquiry(Primer primer, Ledger ledger, Wording question, List<Problem> problems, Random random) {
        this.primer = primer;
        this.ledger = ledger;
        this.question = question;
        this.problems = problems;
        this.random = random;
    }

    /** Null if no program fits the question's names. */
    @Nullable
    Trial best() {
        List<Problem> climbed = Lots.spread(problems, CLIMBED);
        Trial best = null;
        for (Trial guess : promising()) {
            if (spent > MOST_TRIALS || (best != null && best.reward() >= DONE)) {
                break;
            }
            Trial trial = climb(guess.on(climbed));
            best = best == null || merit(trial) > merit(best) ? trial : best;
        }
        if (best == null || best.reward() < NEAR) {
            return best;
        }
        Climb climb = new Climb(primer, best.sketch);
        return climb.pruned(climb.from(best.on(Lots.spread(problems, JUDGED))));
    }

    private List<Trial> promising() {
        List<Problem> glanced = Lots.spread(problems, GLANCED);
        Map<Shape, Integer> taken = new HashMap<>();
        List<Trial> guesses = new ArrayList<>(Sketches.of(primer, ledger, question, problems).stream()
                .sorted(Comparator.comparingInt(sketch -> Shape.of(sketch.outline()).steps))
                .limit(MOST_SKETCHES)
                .map(sketch -> new Trial(sketch, sketch.guess(ledger.glossary(), primer), glanced))
                .sorted(Comparator.comparingDouble(trial -> -merit(trial)))
                .toList());
        guesses.removeIf(trial -> taken.merge(Shape.of(trial.sketch.outline()), 1, Integer::sum)
                        > OF_EACH_SHAPE / Shape.of(trial.sketch.outline()).steps
                && !isKnown(trial));
        guesses.sort(Comparator.comparingInt((Trial trial) -> Shape.of(trial.sketch.outline()).steps)
                .thenComparingInt(this::unusedNames)
                .thenComparing(trial -> trial.sketch.outline().close())
                .thenComparing(trial -> !isKnown(trial)));
        return guesses;
    }

    private Trial climb(Trial start) {
        Climb climb = new Climb(primer, start.sketch);
        Trial best = climb.from(start);
        if (best.reward() < DONE && Shape.of(start.sketch.outline()).reach == Reach.ALL) {
            Trial other = climb.from(climb.mirrored(best));
            best = other.score > best.score ? other : best;
        }
        boolean shakes = start.sketch.outline().close() == Close.REACHES
                && climb.freedom() > 0
                && climb.freedom() <= FEW_WORDINGS;
        for (int shake = 0; shakes && shake < SHAKES && best.reward() < DONE; shake++) {
            Trial other = climb.from(climb.shaken(start, random));
            best = other.score > best.score ? other : best;
        }
        spent += climb.trials();
        // A question asked the other way round needs its yes and no exchanged, and words cost.
        Trial turned = start.sketch.outline().close() == Close.REACHES
                ? new Trial(best.sketch.turned(), best.glossary, best.problems)
                : best;
        return turned.score > best.score ? turned : best;
    }

    /** Whether it is short, and needs no new relation. */
    private boolean isKnown(Trial trial) {
        return Shape.of(trial.sketch.outline()).steps < Move.MOST && newRelations(trial) == 0;
    }

    private long newRelations(Trial trial) {
        return trial.sketch.moulds().stream()
                .filter(mould -> mould.relation() >= ledger.relations())
                .count();
    }

    private int unusedNames(Trial trial) {
        Script script = trial.sketch.outline();
        return question.blanks() - script.names().size() - (script.close().compares() ? 1 : 0);
    }

    private double merit(Trial trial) {
        Shape shape = Shape.of(trial.sketch.outline());
        return trial.score
                - COST
                        * (shape.steps
                                + Math.min(2, newRelations(trial))
                                + 3.0 * unusedNames(trial)
                                + (shape.reach == Reach.ALL ? 0.5 : 0));
    }
}

package dev.engram.training.internal.triples;

import dev.engram.index.EngramException;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.decomposer.Decomposer;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Programmer;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.machine.internal.program.Quantity;
import dev.engram.machine.internal.skills.TripleSkill;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.Outcome;
import dev.engram.training.internal.pairs.Score;
import dev.engram.training.internal.programmer.Imitation;
import dev.engram.training.internal.programmer.NameTeaching;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Teaches the answerers for given triples, from pairs alone. */
public final class TripleLearner {
    private static final int MIN_USABLE = 5;
    private static final int NONSENSE_IN_A_BATCH = 5;
    private static final int NONSENSE = 400;

    private final List<Tuple> triples;
    private final Scope scope;
    private final Repertoire repertoire;
    private final Random random;
    private final Consumer<String> progress;

    public TripleLearner(List<Tuple> triples, long seed, Consumer<String> progress) {
        this.triples = triples;
        this.scope = Scope.forTraining(FactTable.of(triples), Set.of());
        this.repertoire = repertoire(triples);
        this.random = new Random(seed);
        this.progress = progress;
    }

    static Repertoire repertoire(List<Tuple> triples) {
        return Repertoire.forTriples(triples.stream()
                .map(Tuple::relation)
                .distinct()
                .map(Symbol::text)
                .toList());
    }

    /**
     * Puts what it learns into a model file.
     *
     * @param answerers the names of those to teach
     */
    public Outcome learn(List<Example> taught, List<Example> heldOut, List<String> answerers, ModelFile file) {
        progress.accept("Exploring programs");
        WordingGroups wordings = new WordingGroups(taught, scope, repertoire);
        wordings.reasons().forEach(progress);
        if (wordings.usable() < MIN_USABLE) {
            throw new EngramException("Nothing was learned: programs over the triples give the answers of only "
                    + wordings.usable() + " of the pairs, and " + MIN_USABLE + " are needed.");
        }
        List<WordingGroup> groups = wordings.groups();
        boolean hasChains = groups.stream().anyMatch(ChainTeaching::suits);
        if (!hasChains && !answerers.contains(Programmer.NAME)) {
            throw new EngramException(
                    "Nothing was learned: the decomposer answers questions about one name, and these have"
                            + " several. Teach the " + Programmer.NAME + ".");
        }
        List<Wording> nonsense = Nonsense.like(
                groups.stream().map(group -> group.question().wording()).toList(), NONSENSE, random);
        // Few wordings are learned in few steps.
        int steps = (int) Math.min(1000, 100 + 40 * Math.sqrt(groups.size()));
        progress.accept("Teaching the linking of names, on " + groups.size() + " wordings");
        file.remove(TripleSkill.PREFIX)
                .put(TripleSkill.REPERTOIRE, repertoire)
                .putPart(
                        TripleSkill.NAMES,
                        NameTeaching.teach(() -> marked(groups), wordings.words(), true, steps, random));
        if (answerers.contains(Programmer.NAME)) {
            file.putPart(TripleSkill.PROGRAMMER, teachProgrammer(wordings, nonsense, steps));
        }
        if (answerers.contains(Decomposer.NAME) && (hasChains || !nonsense.isEmpty())) {
            progress.accept("Teaching the decomposer");
            new ChainTeaching(groups, repertoire.relations())
                    .teach(wordings.words(), nonsense, 2 * steps, random, file);
        }
        double reward = groups.stream()
                .flatMap(group -> group.exercises().stream())
                .mapToDouble(Exercise::reward)
                .average()
                .orElse(0);
        return new Outcome(wordings.usable(), reward, score(heldOut, file));
    }

    /** Half of the time with other names, so that names are known by their places. */
    private NameTeaching.Marked marked(List<WordingGroup> groups) {
        Exercise exercise = WordingGroup.draw(groups, random);
        UnaryOperator<Symbol> swap = name -> Quantity.of(name) != null || random.nextBoolean()
                ? name
                : triples.get(random.nextInt(triples.size()))
                        .source(random.nextBoolean() ? Direction.FORWARD : Direction.BACKWARD);
        return new NameTeaching.Marked(exercise.marked(swap), scope.facts());
    }

    private SavedNetwork teachProgrammer(WordingGroups wordings, List<Wording> nonsense, int steps) {
        List<WordingGroup> groups = wordings.groups();
        Explored explored = Explored.of(scope, repertoire, wordings);
        try (Weights weights = Weights.learnable(random.nextLong())) {
            ProgramLearner learner = new ProgramLearner(weights, explored, random);
            learner.learn(ProgramLearner.Method.MAPO, steps, progress);
            learner.settle();
            progress.accept("Calibrating the programmer");
            List<Trace> refusals = nonsense.stream()
                    .map(wording -> Trace.refusing(new Phrasing(wording), repertoire))
                    .toList();
            Phrasing.read(refusals.stream().map(Trace::question).toList());
            Supplier<List<Trace>> batches = () -> Stream.concat(
                            Stream.generate(() -> WordingGroup.draw(groups, random))
                                    .limit(ProgramLearner.BATCH)
                                    .map(exercise -> exercise.buffer().get(0).amongAllLinks(repertoire)),
                            Stream.generate(() -> refusals.get(random.nextInt(refusals.size())))
                                    .limit(refusals.isEmpty() ? 0 : NONSENSE_IN_A_BATCH))
                    .toList();
            return Imitation.teach(weights, explored.lexicon(), batches, learner.noise, steps, ProgramLearner.RATE);
        }
    }

    private Score score(List<Example> pairs, ModelFile file) {
        try (TripleSkill skill = new TripleSkill(file)) {
            AskOptions bestGuess = AskOptions.DEFAULT.withMinConfidence(0);
            return Score.of(pairs, pair -> skill.solve(pair.question(), scope, name -> List.of(), bestGuess));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.engram.machine.internal.graph;

import dev.engram.index.EngramException;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.decomposer.Decomposer;
import dev.engram.machine.internal.model.Example;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Outcome;
import dev.engram.machine.internal.model.Part;
import dev.engram.machine.internal.model.Score;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.names.NameTeaching;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.program.Quantity;
import dev.engram.machine.internal.programmer.Imitation;
import dev.engram.machine.internal.programmer.Lexicon;
import dev.engram.machine.internal.programmer.Phrasing;
import dev.engram.machine.internal.programmer.Programmer;
import dev.engram.machine.internal.programmer.Repertoire;
import dev.engram.machine.internal.programmer.Scope;
import dev.engram.machine.internal.programmer.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Teaches the answerers for given triples, from pairs alone. */
public final class GraphLearner {
    private static final int MIN_USABLE = 5;
    private static final int NONSENSE_IN_A_BATCH = 5;
    private static final int NONSENSE = 400;

    private final List<Tuple> triples;
    private final Scope scope;
    private final Repertoire repertoire;
    private final Random random;
    private final Consumer<String> progress;

    public GraphLearner(List<Tuple> triples, long seed, Consumer<String> progress) {
        this.triples = triples;
        this.scope = Scope.forTraining(FactTable.of(triples), Set.of());
        this.repertoire = repertoire(triples);
        this.random = new Random(seed);
        this.progress = progress;
    }

    public static Repertoire repertoire(List<Tuple> triples) {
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
        Syllabus syllabus = new Syllabus(taught, scope, repertoire);
        syllabus.reasons().forEach(progress);
        if (syllabus.usable() < MIN_USABLE) {
            throw new EngramException("Nothing was learned: programs over the triples give the answers of only "
                    + syllabus.usable() + " of the pairs, and " + MIN_USABLE + " are needed.");
        }
        List<Study> studies = syllabus.studies();
        boolean hasChains = studies.stream().anyMatch(ChainTeaching::suits);
        if (!hasChains && !answerers.contains(Programmer.NAME)) {
            throw new EngramException(
                    "Nothing was learned: the decomposer answers questions about one name, and these have"
                            + " several. Teach the " + Programmer.NAME + ".");
        }
        List<Wording> nonsense = Nonsense.like(
                studies.stream().map(study -> study.question().wording()).toList(), NONSENSE, random);
        // Few wordings are learned in few steps.
        int steps = (int) Math.min(1000, 100 + 40 * Math.sqrt(studies.size()));
        progress.accept("Teaching the linking of names, on " + studies.size() + " wordings");
        file.remove(GraphSkill.PREFIX)
                .put(GraphSkill.REPERTOIRE, repertoire)
                .putPart(
                        GraphSkill.NAMES,
                        NameTeaching.teach(() -> marked(studies), syllabus.words(), true, steps, random));
        if (answerers.contains(Programmer.NAME)) {
            file.putPart(GraphSkill.PROGRAMMER, teachProgrammer(syllabus, nonsense, steps));
        }
        if (answerers.contains(Decomposer.NAME) && (hasChains || !nonsense.isEmpty())) {
            progress.accept("Teaching the decomposer");
            new ChainTeaching(studies, repertoire.relations())
                    .teach(syllabus.words(), nonsense, 2 * steps, random, file);
        }
        double reward = studies.stream()
                .flatMap(study -> study.exercises().stream())
                .mapToDouble(Exercise::reward)
                .average()
                .orElse(0);
        return new Outcome(syllabus.usable(), reward, score(heldOut, file));
    }

    /** Half of the time with other names, so that names are known by their places. */
    private NameTeaching.Marked marked(List<Study> studies) {
        Exercise exercise = Study.draw(studies, random);
        UnaryOperator<Symbol> swap = name -> Quantity.of(name) != null || random.nextBoolean()
                ? name
                : triples.get(random.nextInt(triples.size()))
                        .source(random.nextBoolean() ? Direction.FORWARD : Direction.BACKWARD);
        return new NameTeaching.Marked(exercise.marked(swap), scope.facts());
    }

    private Part teachProgrammer(Syllabus syllabus, List<Wording> nonsense, int steps) {
        List<Study> studies = syllabus.studies();
        Phrasing.read(studies.stream().map(Study::question).toList());
        Lexicon lexicon = new Lexicon(repertoire, syllabus.words());
        Noise noise = new Noise(0.1, 0.2, new SplittableRandom(random.nextLong()));
        Supplier<Stream<Exercise>> batch =
                () -> Stream.generate(() -> Study.draw(studies, random)).limit(Mapo.BATCH);
        try (Weights weights = Weights.learnable(random.nextLong())) {
            Mapo mapo = new Mapo(weights, lexicon, scope, noise, random);
            Descent descent = new Descent(weights);
            for (int step = 0; step < steps; step++) {
                if (step % 200 == 0) {
                    progress.accept("Teaching the programmer by MAPO: step " + (step + 1) + " of " + steps);
                }
                mapo.step(descent, Mapo.rate(step, steps), batch.get().toList());
            }
            mapo.settle(studies);
            progress.accept("Calibrating the programmer");
            List<Trace> refusals = nonsense.stream()
                    .map(wording -> Trace.refusing(new Phrasing(wording), repertoire))
                    .toList();
            Phrasing.read(refusals.stream().map(Trace::question).toList());
            Supplier<List<Trace>> batches = () -> Stream.concat(
                            batch.get().map(exercise -> exercise.buffer().get(0).amongAllLinks(repertoire)),
                            Stream.generate(() -> refusals.get(random.nextInt(refusals.size())))
                                    .limit(refusals.isEmpty() ? 0 : NONSENSE_IN_A_BATCH))
                    .toList();
            return Imitation.teach(weights, lexicon, batches, noise, steps, Mapo.RATE);
        }
    }

    private Score score(List<Example> pairs, ModelFile file) {
        try (GraphSkill skill = new GraphSkill(file)) {
            AskOptions bestGuess = AskOptions.DEFAULT.withMinConfidence(0);
            return Score.of(pairs, pair -> skill.solve(pair.question(), scope, name -> List.of(), bestGuess));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

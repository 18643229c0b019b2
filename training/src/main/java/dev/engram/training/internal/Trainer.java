package dev.engram.training.internal;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.machine.Model;
import dev.engram.machine.Provenance;
import dev.engram.machine.TrainingSettings;
import dev.engram.machine.internal.model.Abstention;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.plan.decomposer.Decomposer;
import dev.engram.machine.internal.plan.programmer.Programmer;
import dev.engram.machine.internal.skills.DomainSkill;
import dev.engram.machine.internal.skills.TableSkill;
import dev.engram.training.Trained;
import dev.engram.training.internal.domain.DomainLearner;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.HeldOut;
import dev.engram.training.internal.pairs.Outcome;
import dev.engram.training.internal.pairs.Score;
import dev.engram.training.internal.stories.StoryLearner;
import dev.engram.training.internal.stories.tweak.Experience;
import dev.engram.training.internal.tables.TableLearner;
import dev.engram.training.internal.triples.TripleLearner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Teaches a model from questions and answers alone, about stories, documents, triples or tables. */
public final class Trainer {
    /** The answerer that {@link #train} teaches, and one of the two that {@link #trainOnTriples} does. */
    public static final String PROGRAMMER = Programmer.NAME;

    /** The other of those two. */
    public static final String DECOMPOSER = Decomposer.NAME;

    /** The answerer that {@link #trainOnDocuments} teaches. */
    public static final String DOMAIN = DomainSkill.ANSWERER;

    /** The answerer that {@link #trainOnTables} teaches. */
    public static final String TABLES = TableSkill.ANSWERER;

    /** The answerers that training can teach. */
    public static final List<String> ANSWERERS = List.of(PROGRAMMER, DECOMPOSER, DOMAIN, TABLES);

    private static final String EXPERIENCE = "experience.json";

    /** Fewer would leave none to score on. */
    private static final int MIN_EXAMPLES = 10;

    private Trainer() {}

    /**
     * Learns from most of the examples, and scores the result on the rest.
     *
     * @param from a model to adapt: the new one keeps its relations, wordings and programs
     * @param progress receives a line at each stage
     * @throws EngramException if the examples are too few, or nothing could be learned from them
     */
    public static Trained train(
            List<Example> examples, @Nullable Model from, TrainingSettings settings, Consumer<String> progress) {
        checkEnough(examples.size());
        if (examples.stream().allMatch(example -> example.story().isEmpty())) {
            throw new InvalidInputException("No question has a story or documents, so there is nothing to read.");
        }
        Random random = new Random(settings.seed());
        HeldOut split = HeldOut.split(examples, random);
        ModelFile file = entries(from);
        StoryLearner.Outcome outcome;
        try {
            outcome = new StoryLearner(split, settings, random, progress)
                    .learn(file.has(EXPERIENCE) ? file.get(EXPERIENCE, Experience.class) : Experience.NONE, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Provenance provenance = new Provenance(
                DataHash.ofStories(examples),
                examples.size(),
                from == null ? null : from.hash(),
                settings,
                outcome.reward(),
                split.scored().size(),
                outcome.accuracy());
        return trained(outcome.file().put(EXPERIENCE, outcome.experience()), provenance, null);
    }

    /**
     * Learns to answer questions about given triples, and scores the result on questions that it held out.
     *
     * @param answerers {@link #PROGRAMMER}, {@link #DECOMPOSER} or both
     * @param from a model to add them to, in place of the answerers that it has for triples
     * @param progress receives a line at each stage, and one for each reason that pairs could not be used
     * @throws EngramException if too few examples can be used
     */
    public static Trained trainOnTriples(
            List<Example> examples,
            List<Tuple> triples,
            List<String> answerers,
            @Nullable Model from,
            TrainingSettings settings,
            Consumer<String> progress) {
        checkEnough(examples.size());
        if (triples.isEmpty()
                || answerers.isEmpty()
                || !List.of(PROGRAMMER, DECOMPOSER).containsAll(answerers)) {
            throw new InvalidInputException("Teaching over triples needs some triples, and teaches the answerers "
                    + PROGRAMMER + " and " + DECOMPOSER + ".");
        }
        HeldOut split = HeldOut.split(examples, new Random(settings.seed()));
        progress.accept("Learning from " + triples.size() + " triples and "
                + split.taught().size() + " pairs; " + split.scored().size() + " more are held out");
        ModelFile file = entries(from);
        Outcome outcome = new TripleLearner(triples, settings.seed(), progress)
                .learn(split.taught(), split.scored(), answerers, file);
        return trained(file, DataHash.ofTriples(examples, triples), from, settings, split, outcome);
    }

    /**
     * Learns a domain from questions about real text, and scores the result on questions that it held out.
     *
     * @param documents oldest first
     * @param from a model to add the domain to: the new one keeps all that it could read and answer
     * @param progress receives a line at each stage, and one for each reason that pairs could not be used
     * @throws EngramException if too few examples can be used, or {@code from} has a domain already
     */
    public static Trained trainOnDocuments(
            List<Example> examples,
            List<Narrative> documents,
            @Nullable Model from,
            TrainingSettings settings,
            Consumer<String> progress) {
        checkEnough(examples.size());
        ModelFile file = entries(from);
        if (file.has(DomainSkill.SCHEMA)) {
            throw new InvalidInputException(
                    "That model has been taught a domain already, and a model holds one. Train"
                            + " again from the model that it started from, with both the old and the new questions and documents.");
        }
        DomainLearner learner = new DomainLearner(documents, settings.seed(), progress);
        HeldOut split = HeldOut.split(examples, new Random(settings.seed()));
        progress.accept("Learning from documents and " + split.taught().size() + " pairs; "
                + split.scored().size() + " more are held out");
        Outcome outcome = learner.learn(split.taught(), split.scored(), file);
        return trained(file, DataHash.ofDocuments(examples, documents), from, settings, split, outcome);
    }

    /**
     * Learns to answer questions about tables, and scores the result on questions that it held out.
     *
     * @param from a model to add this to; if it answers about tables already, it is adapted
     * @param checkpoints a folder to keep them in after each epoch; training goes on from those of the same input
     * @param progress receives a line at each stage
     * @throws EngramException if too few examples can be used
     */
    public static Trained trainOnTables(
            List<Example> examples,
            List<StoredTable> tables,
            @Nullable Model from,
            TrainingSettings settings,
            @Nullable Path checkpoints,
            Consumer<String> progress) {
        checkEnough(examples.size());
        if (tables.isEmpty()) {
            throw new InvalidInputException("Teaching over tables needs a table among the documents.");
        }
        HeldOut split = HeldOut.split(examples, new Random(settings.seed()));
        progress.accept("Learning from " + tables.size() + " tables and "
                + split.taught().size() + " pairs; " + split.scored().size() + " more are held out");
        ModelFile file = entries(from);
        String hash = DataHash.ofTables(examples, tables);
        try {
            Outcome outcome = new TableLearner(
                            settings.seed(), checkpoints, hash + (from == null ? "" : from.hash()), progress)
                    .learn(split.taught(), split.scored(), tables, file);
            return trained(file, hash, from, settings, split, outcome);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether a model has learned from stories, so that {@link #train} can add to what it knows. */
    public static boolean knowsStories(Model model) {
        return entries(model).has(EXPERIENCE);
    }

    /** The same model, which has also learned when to give no answer. */
    public static Model abstaining(Model model, Abstention more) {
        ModelFile file = entries(model);
        Map<String, Double> weights = new TreeMap<>(more.weights());
        try {
            if (file.has(Abstention.ENTRY)) {
                file.get(Abstention.ENTRY, Abstention.class)
                        .weights()
                        .forEach((feature, weight) -> weights.merge(feature, weight, Double::sum));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Model.read(file.put(Abstention.ENTRY, new Abstention(weights)).toBytes(), "that was just trained");
    }

    public static void checkEnough(int examples) {
        if (examples < MIN_EXAMPLES) {
            throw new InvalidInputException(
                    "Training needs at least " + MIN_EXAMPLES + " questions, and got " + examples + ".");
        }
    }

    /** What a new model starts with: all of its parent's entries. */
    private static ModelFile entries(@Nullable Model from) {
        try {
            return from == null ? ModelFile.create() : ModelFile.read(from.bytes(), "to adapt");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Trained trained(
            ModelFile file,
            String dataHash,
            @Nullable Model from,
            TrainingSettings settings,
            HeldOut split,
            Outcome outcome) {
        int taught = split.taught().size();
        int scored = split.scored().size();
        Score score = outcome.heldOut();
        Provenance provenance = new Provenance(
                dataHash,
                taught + scored,
                from == null ? null : from.hash(),
                settings,
                outcome.reward(),
                scored,
                score.accuracy());
        return trained(file, provenance, new Trained.Domain(taught, outcome.usable(), score.hitsAtOne()));
    }

    private static Trained trained(ModelFile file, Provenance provenance, Trained.@Nullable Domain domain) {
        Model model = Model.read(file.put(ModelFile.PROVENANCE, provenance).toBytes(), "that was just trained");
        return new Trained(model, provenance.heldOut(), provenance.heldOutAccuracy(), domain);
    }
}

package dev.engram.training.internal.stories;

import dev.engram.index.EngramException;
import dev.engram.machine.AskOptions;
import dev.engram.machine.TrainingSettings;
import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.skills.StorySkill;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.HeldOut;
import dev.engram.training.internal.pairs.Score;
import dev.engram.training.internal.stories.corpus.Corpus;
import dev.engram.training.internal.stories.corpus.Narrowing;
import dev.engram.training.internal.stories.induction.Induction;
import dev.engram.training.internal.stories.replay.ExperienceReplay;
import dev.engram.training.internal.stories.tweak.Experience;
import dev.engram.training.internal.stories.tweak.StructureTweak;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;

/** Teaches the N-Gram Machine from stories: it searches for tuples and programs, and replays them to the networks. */
public final class StoryLearner {
    /** Networks that score this much below the experience that they were taught are taught again, for longer. */
    private static final double MAX_SHORTFALL = 0.03;

    /** Exploration also learns aliases and what is single-valued, so it wins unless it earns this much less. */
    private static final double MAX_LAG = 0.02;

    private final HeldOut split;
    private final TrainingSettings settings;
    private final Random random;
    private final Consumer<String> progress;

    /** What was rewarded, the file whose networks were taught it, and their accuracy on the held-out questions. */
    public record Outcome(Experience experience, double reward, ModelFile file, double accuracy) {}

    private record Found(Experience experience, double reward) {}

    public StoryLearner(HeldOut split, TrainingSettings settings, Random random, Consumer<String> progress) {
        this.split = split;
        this.settings = settings;
        this.random = random;
        this.progress = progress;
    }

    /** The outcome's file is a copy of the parent's, with what it learns. */
    public Outcome learn(Experience earlier, ModelFile parent) throws IOException {
        progress.accept("Learning from " + split.taught().size() + " questions; "
                + split.scored().size() + " are held out");
        Found found = settings.tweak() && settings.autoEncoding()
                ? search(earlier)
                : explore(split.taught(), earlier, settings);
        Experience experience = found.experience;
        if (experience.scripts().isEmpty() || experience.structure().templates().isEmpty()) {
            throw new EngramException("Nothing was learned: no program of up to three hops leads from a name in the"
                    + " questions, through sentences of their stories, to their answers.");
        }
        progress.accept("Replaying " + experience.structure().templates().size() + " wordings of sentences and "
                + experience.scripts().size() + " of questions");
        Outcome first = replay(found, settings.replaySteps(), parent);
        if (first.accuracy >= found.reward - MAX_SHORTFALL || settings.restarts() == 0) {
            return first;
        }
        progress.accept(String.format(
                Locale.ROOT, "Only %.1f%% right on held-out questions: replaying afresh", 100 * first.accuracy));
        Outcome second = replay(found, 2 * settings.replaySteps(), parent);
        return first.accuracy > second.accuracy ? first : second;
    }

    /** Systematic search goes first. Exploration takes what it leaves open, or all if that is within its reach. */
    private Found search(Experience earlier) {
        Induction.Outcome induced = Induction.run(split.taught(), earlier, settings.seed(), progress);
        if (induced.isSimple()) {
            Found explored =
                    explore(split.taught(), earlier, induced.open().isEmpty() ? settings.withRestarts(0) : settings);
            return explored.reward >= induced.reward() - MAX_LAG
                    ? explored
                    : new Found(induced.experience(), induced.reward());
        }
        if (induced.open().isEmpty()) {
            return new Found(induced.experience(), induced.reward());
        }
        Found rest = explore(induced.open(), induced.experience(), settings);
        return new Found(
                rest.experience,
                induced.reward()
                        + rest.reward * induced.open().size() / split.taught().size());
    }

    private Found explore(List<Example> examples, Experience earlier, TrainingSettings how) {
        StructureTweak tweaked = new ExplorationRounds(new Corpus(examples), earlier, how, random, progress).run();
        return new Found(tweaked.experience(), tweaked.reward());
    }

    private Outcome replay(Found found, int steps, ModelFile parent) throws IOException {
        ModelFile file = parent.copy();
        new ExperienceReplay(found.experience, steps, random).teach(file);
        try (StorySkill skill = new StorySkill(file)) {
            return new Outcome(found.experience, found.reward, file, accuracy(skill));
        }
    }

    /** The share of the held-out examples that get exactly their answers, at the default confidence. */
    private double accuracy(StorySkill skill) {
        // Questions about the same documents share one story, which may be long.
        Memo<List<String>, Scope> last = new Memo<>(1);
        return Score.of(split.scored(), example -> {
                    Scope scope = last.get(example.story(), story -> encode(story, skill));
                    return skill.solve(
                            example.question(), scope, name -> List.of(), AskOptions.DEFAULT.minConfidence());
                })
                .accuracy();
    }

    private static Scope encode(List<String> story, StorySkill skill) {
        FactTable facts = new FactTable();
        skill.encode(List.of(Narrative.of(Narrowing.latest(story)))).forEach(facts::addAll);
        return Scope.forTraining(facts, skill.singleValued());
    }
}

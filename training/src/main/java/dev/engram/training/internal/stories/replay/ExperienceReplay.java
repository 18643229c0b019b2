package dev.engram.training.internal.stories.replay;

import dev.engram.machine.internal.encode.stories.Meaning;
import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Formula;
import dev.engram.machine.internal.plan.stories.Move;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.skills.StorySkill;
import dev.engram.training.internal.stories.tweak.Analogies;
import dev.engram.training.internal.stories.tweak.Experience;
import dev.engram.training.internal.stories.tweak.Structure;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Replays experience to the networks that will serve it. */
public final class ExperienceReplay {
    /** The steps that are asked for are enough for so many meanings. More take longer. */
    private static final int USUAL_MEANINGS = 12;

    private final Experience experience;
    private final int steps;
    private final Random random;

    public ExperienceReplay(Experience experience, int steps, Random random) {
        this.experience = experience;
        this.steps = steps;
        this.random = random;
    }

    /** Puts a {@link StorySkill} into a model file, in place of any that it has. */
    public void teach(ModelFile file) {
        Stream.of(StorySkill.NAMES, StorySkill.PROGRAMMER, StorySkill.FORMULARY)
                .forEach(part -> file.remove(part + "/"));
        file.put(StorySkill.SCHEMA, experience.structure().schema());
        teachEncoder(file);
        List<Wording> hopping = questions(true);
        List<Wording> others = questions(false);
        if (!hopping.isEmpty()) {
            ProgrammerReplay replay = new ProgrammerReplay(experience, hopping, others, this::shapesInQuestion, random);
            int scaled = steps(hopping.size());
            file.putPart(StorySkill.NAMES, replay.teachNames((scaled + 2) / 3))
                    .putPart(StorySkill.PROGRAMMER, replay.teachProgrammer((scaled + 1) / 2));
        }
        if (!others.isEmpty()) {
            NavigableMap<Wording, Formula> formulas = new TreeMap<>();
            others.forEach(wording -> formulas.put(wording, new Formula(wording.blanks(), scripts(wording))));
            WordingReplay<Formula> replay =
                    new WordingReplay<>(formulas, others, hopping, this::shapesInQuestion, random);
            file.putPart(StorySkill.FORMULARY, replay.teach((steps(others.size()) + 1) / 2, random.nextLong()))
                    .put(StorySkill.FORMULAS, replay.meanings());
        }
    }

    private void teachEncoder(ModelFile file) {
        Structure structure = Analogies.extend(experience);
        Set<Wording> seen = new TreeSet<>(experience.structure().templates().keySet());
        seen.addAll(structure.topics().keySet());
        NavigableMap<Wording, Meaning> meanings = new TreeMap<>();
        Stream.concat(structure.templates().keySet().stream(), seen.stream())
                .forEach(wording -> meanings.put(wording, structure.meaning(wording)));
        List<Wording> silent = experience.silent().stream()
                .filter(wording -> !seen.contains(wording))
                .toList();
        WordingReplay<Meaning> replay = new WordingReplay<>(
                meanings,
                seen,
                silent,
                wording -> experience.shapesOf(
                        structure.meaning(wording).templates().stream().map(Template::relation)),
                random);
        file.putPart(StorySkill.ENCODER, replay.teach(steps(replay.meanings().size()), random.nextLong()))
                .put(StorySkill.MEANINGS, replay.meanings());
    }

    private int steps(int meanings) {
        return steps * Math.max(USUAL_MEANINGS, Math.min(meanings, 5 * USUAL_MEANINGS)) / USUAL_MEANINGS;
    }

    private List<Wording> questions(boolean onlyHops) {
        return experience.scripts().keySet().stream()
                .filter(wording -> scripts(wording).stream()
                                .allMatch(rated -> rated.script().onlyHops())
                        == onlyHops)
                .toList();
    }

    private List<Wording> shapesInQuestion(Wording wording) {
        return experience.shapesOf(scripts(wording).stream()
                .flatMap(rated -> rated.script().moves().stream())
                .map(Move::relation));
    }

    private List<Script.Rated> scripts(Wording question) {
        return experience.scripts().getOrDefault(question, List.of());
    }
}

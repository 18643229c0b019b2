package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.training.internal.stories.corpus.Corpus;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import dev.engram.training.internal.stories.corpus.Text;
import dev.engram.training.internal.stories.explore.Trace;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The structure and programs that some traces lead to, and how well they answer the lessons. */
public final class StructureTweak {
    private static final int REPAIR_ROUNDS = 3;

    /** A repair tries every relation for every wording. With more relations than this, it would take many minutes. */
    private static final int MOST_REPAIRED = 48;

    /** A question is settled if a script at least this precise answers it. Such a script's few errors count as noise. */
    private static final double SETTLED = 0.96;

    private final Corpus corpus;
    private final Experience earlier;
    private final Names names;
    private final ParsedCorpus parsed;
    private Structure structure;
    private NavigableMap<Wording, List<Script.Rated>> scripts;

    /**
     * Builds on earlier experience, whose relations stay as they are.
     *
     * @param tweak false takes the tuples as they come: no relations or symbols are merged, and none is repaired
     */
    public StructureTweak(Corpus corpus, List<Trace> traces, Experience earlier, boolean tweak) {
        this.corpus = corpus;
        this.earlier = earlier;
        this.names = new Names(corpus, traces, earlier);
        Map<String, String> known = earlier.structure().schema().aliases();
        this.structure = new Relations(names, traces, earlier.structure(), tweak)
                .structure(tweak ? Aliases.find(corpus, traces, known) : known);
        this.parsed = new ParsedCorpus(corpus, names, structure.schema());
        this.scripts = ScriptSearch.run(parsed, new Rewards(parsed, structure));
        Schema undecided = structure.schema();
        for (int round = 0; tweak && relations() <= MOST_REPAIRED && round < REPAIR_ROUNDS; round++) {
            // Cardinality is decided afresh each time: before an ending is found, it can stand in for one.
            Structure repaired = Cardinality.learn(
                    parsed, new Repair(parsed, structure, scripts).run().with(undecided), scripts);
            if (repaired.equals(structure)) {
                break;
            }
            structure = repaired;
            scripts = ScriptSearch.run(parsed, new Rewards(parsed, structure));
        }
    }

    /** The mean over all lessons, from 0 to 1. */
    public double reward() {
        return new Rewards(parsed, structure).total(parsed.lessons(), scripts)
                / parsed.lessons().size();
    }

    /** The lessons that have an answer to look for, and are not settled. */
    public List<StoryLesson> open() {
        Rewards rewards = new Rewards(parsed, structure);
        return parsed.lessons().stream()
                .filter(lesson -> !lesson.answers().isEmpty() && !lesson.story().isEmpty())
                .filter(lesson -> !lesson.question().units().isEmpty())
                .filter(lesson -> !isPrecise(lesson)
                        || rewards.answers(lesson, scriptsOf(lesson)).isEmpty())
                .toList();
    }

    public int relations() {
        return structure.schema().relations().size();
    }

    public Experience experience() {
        NavigableMap<Wording, List<Script.Rated>> all = new TreeMap<>(scripts);
        earlier.scripts().forEach((wording, old) -> all.merge(wording, old, Experience::newThenOld));
        List<Text> stating = corpus.sentences().stream()
                .filter(sentence -> structure.templates().containsKey(parsed.wording(sentence)))
                .toList();
        Set<Integer> used = stating.stream()
                .flatMap(sentence -> structure.meaning(parsed.wording(sentence)).templates().stream())
                .map(Template::relation)
                .collect(Collectors.toSet());
        return new Experience(structure, silent(), all, earlier.shapes())
                .withNames(used, stating.stream().flatMap(sentence -> names.in(sentence).stream()));
    }

    private boolean isPrecise(StoryLesson lesson) {
        int asked = parsed.byQuestion()
                .getOrDefault(parsed.wording(lesson.question()), List.of())
                .size();
        // A wording that is seldom asked cannot reach a high precision, however right its script is.
        double reachable = Script.Rated.precision(asked, asked);
        return scriptsOf(lesson).stream().allMatch(rated -> rated.precision() >= SETTLED * reachable);
    }

    private List<Script.Rated> scriptsOf(StoryLesson lesson) {
        return scripts.getOrDefault(parsed.wording(lesson.question()), List.of());
    }

    /** A wording that only leaves a topic states no fact, however rare it is. */
    private NavigableSet<Wording> silent() {
        Map<Wording, Integer> stories = new TreeMap<>();
        parsed.bySentence().forEach((wording, lessons) -> stories.put(wording, lessons.size()));
        Set<Wording> stating = structure.templates().keySet();
        NavigableSet<Wording> silent = earlier.silentAfter(stating, stories);
        structure.topics().keySet().stream()
                .filter(wording -> !stating.contains(wording))
                .forEach(silent::add);
        silent.removeIf(wording -> wording.words().isEmpty());
        return silent;
    }
}

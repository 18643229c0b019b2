package dev.engram.training.internal.stories.induction;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.stories.tweak.Experience;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Searches every wording of the questions in turn, under the guess of the names that answers most. */
public final class Induction {
    /** A search has too much freedom for a wording that is asked less often. */
    private static final int MIN_PROBLEMS = 20;

    private static final int MOST_QUESTIONS = 64;
    private static final int MOST_BLANKS = 3;
    private static final int MOST_CANDIDATES = 6;

    /** A program that earns less is not kept. */
    private static final double SOLVED = 0.9;

    /** Leaves room among the numbers for those that a search tries. */
    private static final int MOST_KNOWN_RELATIONS = Glossary.MOST_RELATIONS / 2;

    private final List<TrainingStory> trainingStories;
    private final Experience earlier;
    private final long seed;

    /**
     * What was found.
     *
     * @param reward the mean over all examples, of which the open ones count 0
     * @param open the examples whose wording has no program
     * @param isSimple whether it is only hops, over one fact a sentence
     */
    public record Outcome(Experience experience, double reward, List<Example> open, boolean isSimple) {}

    private Induction(List<Example> examples, Experience earlier, long seed) {
        this.trainingStories = TrainingStory.of(examples);
        this.earlier = earlier;
        this.seed = seed;
    }

    public static Outcome run(List<Example> examples, Experience earlier, long seed, Consumer<String> progress) {
        Induction induction = new Induction(examples, earlier, seed);
        WordClasses classes = new WordClasses(induction.trainingStories, earlier.literals());
        Set<String> names = new HashSet<>();
        Outcome best = induction.search(classes.segmenters(names), progress);
        for (Set<String> candidate :
                classes.candidates().stream().limit(MOST_CANDIDATES).toList()) {
            if (best.reward < WordingSearch.DONE) {
                progress.accept("Trying " + candidate.stream().limit(3).collect(Collectors.joining(", "))
                        + " and their like as names");
                Outcome tried = induction.search(
                        classes.segmenters(Stream.concat(names.stream(), candidate.stream())
                                .collect(Collectors.toSet())),
                        progress);
                if (tried.reward > best.reward + 1 - WordingSearch.DONE) {
                    best = tried;
                    names.addAll(candidate);
                }
            }
        }
        return best;
    }

    private Outcome search(List<Segmenter> segmenters, Consumer<String> progress) {
        Outcome best = search(segmenters.get(0), progress);
        if (best.reward >= WordingSearch.DONE || segmenters.size() == 1) {
            return best;
        }
        progress.accept("Trying names that stand side by side as several");
        Outcome parted = search(segmenters.get(1), progress);
        return parted.reward > best.reward + 1 - WordingSearch.DONE ? parted : best;
    }

    private Outcome search(Segmenter segmenter, Consumer<String> progress) {
        ParsedStories parsed = new ParsedStories(
                trainingStories, segmenter, earlier.structure().schema());
        Findings findings = new Findings(parsed, earlier);
        Map<Wording, List<Problem>> open = new TreeMap<>(parsed.questions);
        double total = 0;
        for (Wording question : searched(parsed)) {
            List<Problem> problems = requireNonNull(open.get(question));
            double reward = findings.knownReward(question, problems);
            Hypothesis best = reward >= WordingSearch.DONE || findings.relations() > MOST_KNOWN_RELATIONS
                    ? null
                    : new WordingSearch(parsed, findings, question, problems, new Random(seed)).best();
            if (best != null && best.reward() > reward) {
                reward = best.reward();
                progress.accept(String.format(
                        Locale.ROOT,
                        "Searched \"%s\" on %d questions: reward %.1f%%",
                        question.pattern(),
                        problems.size(),
                        100 * reward));
                if (reward >= SOLVED) {
                    findings.add(question, best);
                }
            }
            if (reward >= SOLVED) {
                total += reward * problems.size();
                open.remove(question);
            }
        }
        Experience experience = findings.experience();
        return new Outcome(
                experience,
                total / trainingStories.size(),
                open.values().stream()
                        .flatMap(List::stream)
                        .map(Problem::example)
                        .toList(),
                findings.isSimple(experience));
    }

    /** Questions with fewer names come first, since their relations tend to serve the others. */
    private static List<Wording> searched(ParsedStories parsed) {
        return parsed.questions.entrySet().stream()
                .filter(entry -> entry.getValue().size() >= MIN_PROBLEMS
                        && entry.getKey().blanks() <= MOST_BLANKS)
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                .limit(MOST_QUESTIONS)
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparingInt(Wording::blanks))
                .toList();
    }
}

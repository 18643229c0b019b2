package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Value;
import dev.engram.training.internal.pairs.Tally;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Fills the replay buffer of programs. Many programs get one question right by luck, so those that search finds for a
 * few questions of a wording are then judged on many.
 */
final class ScriptSearch {
    private static final int SEARCHED = 12;
    private static final int CANDIDATES = 48;
    private static final int JUDGED = 300;

    /** A first script is kept even if it is poor, as a best guess; its precision becomes its confidence. */
    private static final double MIN_FIRST_PRECISION = 0.2;

    private static final double MIN_SECOND_PRECISION = 0.8;

    private final Rewards rewards;
    private final Tally<Script> popularity = new Tally<>();

    private record Judged(Script.Rated rated, double reward, int answered) {}

    private ScriptSearch(Rewards rewards) {
        this.rewards = rewards;
    }

    static NavigableMap<Wording, List<Script.Rated>> run(ParsedCorpus parsed, Rewards rewards) {
        ScriptSearch search = new ScriptSearch(rewards);
        Map<Wording, List<Script>> candidates = new TreeMap<>();
        parsed.byQuestion().forEach((wording, lessons) -> candidates.put(wording, search.candidates(lessons)));
        NavigableMap<Wording, List<Script.Rated>> scripts = new TreeMap<>();
        parsed.byQuestion().forEach((wording, lessons) -> {
            List<Script.Rated> chosen = search.choose(candidates.getOrDefault(wording, List.of()), lessons);
            if (!chosen.isEmpty()) {
                scripts.put(wording, chosen);
            }
        });
        return scripts;
    }

    private List<Script> candidates(List<StoryLesson> lessons) {
        Tally<Script> found = new Tally<>();
        List<StoryLesson> answerable =
                lessons.stream().filter(lesson -> !lesson.answers().isEmpty()).toList();
        for (StoryLesson lesson : Batches.spread(answerable, SEARCHED)) {
            for (Script script : rewards.search(lesson)) {
                found.add(script);
                popularity.add(script);
            }
        }
        return found.top(CANDIDATES);
    }

    /** One wording can need two scripts, as "Where is _?" does for people and for things. */
    private List<Script.Rated> choose(List<Script> candidates, List<StoryLesson> lessons) {
        List<Script.Rated> chosen = new ArrayList<>();
        best(candidates, lessons)
                .filter(first -> first.rated().precision() >= MIN_FIRST_PRECISION)
                .ifPresent(first -> chosen.add(first.rated()));
        List<StoryLesson> unanswered = lessons.stream()
                .filter(lesson -> rewards.answers(lesson, chosen).isEmpty())
                .toList();
        if (!chosen.isEmpty()) {
            best(candidates(unanswered), unanswered)
                    .filter(second -> second.rated().precision() >= MIN_SECOND_PRECISION)
                    .filter(second -> second.answered() >= Math.max(3, 0.05 * Math.min(lessons.size(), JUDGED)))
                    .ifPresent(second -> chosen.add(second.rated()));
        }
        return chosen;
    }

    /** Among equals the shortest wins, then the one that touches the fewest tuples. */
    private Optional<Judged> best(List<Script> candidates, List<StoryLesson> lessons) {
        List<StoryLesson> judges = Batches.spread(lessons, JUDGED);
        return candidates.stream()
                .map(script -> judge(script, judges))
                .min(Comparator.comparingLong((Judged judged) -> -Math.round(100 * judged.reward()))
                        .thenComparingInt(
                                judged -> judged.rated().script().moves().size())
                        .thenComparingLong(judged -> judged.rated().script().moves().stream()
                                .filter(move -> move.reach() == Reach.ALL)
                                .count())
                        .thenComparingInt(
                                judged -> -popularity.count(judged.rated().script())));
    }

    private Judged judge(Script script, List<StoryLesson> lessons) {
        double reward = 0;
        double whereAnswered = 0;
        int answered = 0;
        for (StoryLesson lesson : lessons) {
            List<Value> answers = rewards.answers(lesson, script);
            double earned = rewards.reward(lesson, answers);
            reward += earned;
            whereAnswered += answers.isEmpty() ? 0 : earned;
            answered += answers.isEmpty() ? 0 : 1;
        }
        return new Judged(new Script.Rated(script, Script.Rated.precision(whereAnswered, answered)), reward, answered);
    }
}

package dev.engram.training.internal.stories.induction;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Step;
import dev.engram.training.internal.pairs.Tally;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Learns how results are said, such as 0 as "none", by the answers that go with each. */
final class ResultWords {
    /** A word must put more answers right than this. */
    static final double COST = 1.5;

    private ResultWords() {}

    /**
     * The best word for each result that is not best said as it is.
     *
     * @param results of each problem
     * @param minShare of a result's answers that must be its word
     */
    static Map<Symbol, Symbol> fit(Script script, List<Problem> problems, List<List<Symbol>> results, double minShare) {
        Map<Symbol, Tally<Symbol>> votes = new LinkedHashMap<>();
        Tally<Symbol> all = new Tally<>();
        for (int i = 0; i < problems.size(); i++) {
            List<Symbol> given = orNothing(script, results.get(i));
            List<Symbol> answers = problems.get(i).answers();
            boolean aligned =
                    given.size() == answers.size() && (given.size() == 1 || script.close() == Script.Close.ROUTE);
            for (int place = 0; aligned && place < given.size(); place++) {
                votes.computeIfAbsent(given.get(place), result -> new Tally<>()).add(answers.get(place));
                all.add(given.get(place));
            }
        }
        Map<Symbol, Symbol> words = new HashMap<>();
        votes.forEach((result, answers) -> {
            Symbol word = answers.winner();
            if (answers.count(word) > answers.count(result) + COST
                    && answers.count(word) >= minShare * all.count(result)) {
                words.put(result, word);
            }
        });
        return words;
    }

    static List<Symbol> say(Script script, List<Symbol> result, Map<Symbol, Symbol> words) {
        return words.isEmpty() || (result.isEmpty() && !words.containsKey(Step.Say.NOTHING))
                ? result
                : orNothing(script, result).stream()
                        .map(symbol -> words.getOrDefault(symbol, symbol))
                        .toList();
    }

    /** Only a list can be empty and still be an answer. A step that looks for one thing, and finds none, has none. */
    private static List<Symbol> orNothing(Script script, List<Symbol> result) {
        boolean lists = script.close() == Script.Close.NONE
                && script.moves().get(script.moves().size() - 1).reach() == Reach.ALL;
        return result.isEmpty() && lists ? List.of(Step.Say.NOTHING) : result;
    }
}

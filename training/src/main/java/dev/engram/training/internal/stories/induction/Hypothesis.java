package dev.engram.training.internal.stories.induction;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Value;
import dev.engram.training.internal.pairs.Score;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A hypothesis, and how the real executor does with it on some problems. */
final class Hypothesis {
    /** Of a result's answers, so many must agree for its word to be kept. */
    private static final double AGREED = 0.7;

    /** Of equal programs, that with the fewest relations wins. */
    private static final double TIE = 1e-6;

    final Sketch sketch;
    final Glossary glossary;
    final List<Problem> problems;

    /** The mean reward, less the cost of the words that it needs. */
    final double score;

    private final Script script;
    private final List<List<Symbol>> results;

    /** Worked out when first asked for, since most trials are dropped by their score. */
    private double agreedReward = Double.NaN;

    Hypothesis(Sketch sketch, Glossary glossary, List<Problem> problems) {
        this(sketch, glossary, problems, i -> null);
    }

    private Hypothesis(
            Sketch sketch, Glossary glossary, List<Problem> problems, IntFunction<@Nullable List<Symbol>> known) {
        this.sketch = sketch;
        this.glossary = glossary;
        this.problems = problems;
        this.script = sketch.script(glossary);
        this.results = new ArrayList<>(problems.size());
        for (int i = 0; i < problems.size(); i++) {
            List<Symbol> result = known.apply(i);
            results.add(result != null ? result : run(script, glossary, problems.get(i)));
        }
        Map<Symbol, Symbol> words = ResultWords.fit(script, problems, results, 0);
        this.score = reward(words)
                - ResultWords.COST * words.size() / problems.size()
                - TIE * script.moves().size();
    }

    /** With a glossary that differs in some wordings. Only the stories that have them are read again. */
    Hypothesis with(Glossary changed, BitSet wordings) {
        return new Hypothesis(
                sketch,
                changed,
                problems,
                i -> problems.get(i).wordings().intersects(wordings) ? null : results.get(i));
    }

    Hypothesis on(List<Problem> others) {
        return new Hypothesis(sketch, glossary, others);
    }

    /** The mean, with the words that the answers agree on. */
    double reward() {
        if (Double.isNaN(agreedReward)) {
            agreedReward = reward(ResultWords.fit(script, problems, results, AGREED));
        }
        return agreedReward;
    }

    /** With those words. */
    Script script() {
        NavigableMap<String, String> words = new TreeMap<>();
        ResultWords.fit(script, problems, results, AGREED)
                .forEach((result, word) -> words.put(result.key(), word.text()));
        return script.saying(words);
    }

    /** The mean reward of some scripts, of which the first that has an answer gives it. */
    static double reward(List<Script.Rated> scripts, Glossary glossary, List<Problem> problems) {
        double total = 0;
        for (Problem problem : problems) {
            List<Symbol> result = List.of();
            Script last = scripts.get(0).script();
            for (int i = 0; i < scripts.size() && result.isEmpty(); i++) {
                last = scripts.get(i).script();
                result = run(last, glossary, problem);
            }
            total += reward(last, result, problem.answers());
        }
        return total / problems.size();
    }

    private double reward(Map<Symbol, Symbol> words) {
        double total = 0;
        for (int i = 0; i < problems.size(); i++) {
            total += reward(
                    script,
                    ResultWords.say(script, results.get(i), words),
                    problems.get(i).answers());
        }
        return total / problems.size();
    }

    /** A route must have the answers' order. For other results it is the F1. */
    private static double reward(Script script, List<Symbol> given, List<Symbol> answers) {
        if (given.equals(answers)) {
            return 1;
        }
        return script.close() == Script.Close.ROUTE || given.size() + answers.size() <= 2
                ? 0
                : Score.f1(new HashSet<>(given), new HashSet<>(answers));
    }

    private static List<Symbol> run(Script script, Glossary glossary, Problem problem) {
        Executor executor = Scope.forTraining(
                        new StoryFacts(problem.story(), glossary.meanings(), Glossary.RELATIONS),
                        glossary.singleValued())
                .newExecutor();
        List<Value> answers = script.answers(executor.trace(script.program(problem.names(), Glossary.RELATIONS)));
        return answers.size() == 1
                ? List.of(answers.get(0).symbol())
                : answers.stream().map(Value::symbol).toList();
    }
}

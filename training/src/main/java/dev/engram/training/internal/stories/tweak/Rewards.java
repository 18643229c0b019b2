package dev.engram.training.internal.stories.tweak;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.encode.stories.Meaning;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Move;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Value;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** R(store, program, answer): the F1 of what the real executor returns, over the store that one structure encodes. */
final class Rewards {
    private final ParsedCorpus parsed;
    private final Structure structure;
    private final List<Symbol> relations;
    private final Set<Link> singleValued;
    private final List<Move> moves;
    private final Map<Wording, Meaning> meanings = new HashMap<>();
    private final Map<Integer, FactTable> stores = new HashMap<>();

    Rewards(ParsedCorpus parsed, Structure structure) {
        this.parsed = parsed;
        this.structure = structure;
        this.relations = structure.schema().symbols();
        this.singleValued = structure.schema().singleValued();
        this.moves = Move.all(relations.size());
    }

    List<Value> answers(StoryLesson lesson, Script script) {
        Executor executor = executor(lesson);
        List<Value> values = List.of(Value.of(parsed.names(lesson.question()).get(script.name())));
        for (Move move : script.moves()) {
            values = hop(executor, values, move);
        }
        return Executor.answers(values);
    }

    /** The answers of the first script that has any. */
    List<Value> answers(StoryLesson lesson, List<Script.Rated> scripts) {
        for (Script.Rated rated : scripts) {
            List<Value> answers = answers(lesson, rated.script());
            if (!answers.isEmpty()) {
                return answers;
            }
        }
        return List.of();
    }

    double reward(StoryLesson lesson, List<Value> answers) {
        Set<Symbol> right = parsed.answers(lesson);
        long both =
                answers.stream().filter(value -> right.contains(value.symbol())).count();
        return right.isEmpty() && answers.isEmpty() ? 1 : 2.0 * both / (right.size() + answers.size());
    }

    double total(List<StoryLesson> lessons, Map<Wording, List<Script.Rated>> scripts) {
        return lessons.stream().mapToDouble(lesson -> reward(lesson, scripts)).sum();
    }

    double reward(StoryLesson lesson, Map<Wording, List<Script.Rated>> scripts) {
        return reward(lesson, answers(lesson, scripts.getOrDefault(parsed.wording(lesson.question()), List.of())));
    }

    /** Systematic exploration with code assist: every script that is mostly right for this lesson. */
    List<Script> search(StoryLesson lesson) {
        List<Script> found = new ArrayList<>();
        List<Symbol> names = parsed.names(lesson.question());
        for (int name = 0; name < names.size(); name++) {
            search(lesson, executor(lesson), new Script(name, List.of()), List.of(Value.of(names.get(name))), found);
        }
        return found;
    }

    private void search(StoryLesson lesson, Executor executor, Script prefix, List<Value> values, List<Script> found) {
        for (Move move : moves) {
            List<Value> reached = hop(executor, values, move);
            if (reached.isEmpty()) {
                continue;
            }
            List<Move> longer = new ArrayList<>(prefix.moves());
            longer.add(move);
            Script script = new Script(prefix.name(), longer);
            if (reward(lesson, Executor.answers(reached)) >= 0.5) {
                found.add(script);
            }
            if (longer.size() < Move.MOST) {
                search(lesson, executor, script, reached, found);
            }
        }
    }

    private List<Value> hop(Executor executor, List<Value> values, Move move) {
        return executor.hop(values, move.reach(), new Link(relations.get(move.relation()), move.direction()));
    }

    private Executor executor(StoryLesson lesson) {
        FactTable facts = stores.computeIfAbsent(
                lesson.id(),
                id -> parsed.encode(
                        lesson, wording -> meanings.computeIfAbsent(wording, structure::meaning), relations));
        return new Executor(facts, singleValued, Order.END);
    }
}

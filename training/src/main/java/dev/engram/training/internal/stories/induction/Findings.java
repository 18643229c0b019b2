package dev.engram.training.internal.stories.induction;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Move;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.program.Step;
import dev.engram.training.internal.pairs.Tally;
import dev.engram.training.internal.stories.tweak.Experience;
import dev.engram.training.internal.stories.tweak.RelationNames;
import dev.engram.training.internal.stories.tweak.Structure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What has been found so far, on top of an earlier model's experience. */
final class Findings {

    private final ParsedStories parsed;
    private final Experience earlier;
    private final NavigableMap<Wording, Script.Rated> scripts = new TreeMap<>();

    /** For each relation, the wordings that a program has relied on to state it or not. */
    private final List<BitSet> settled = new ArrayList<>();

    private Glossary glossary;

    Findings(ParsedStories parsed, Experience earlier) {
        this.parsed = parsed;
        this.earlier = earlier;
        this.glossary = Glossary.of(parsed, earlier.structure());
        BitSet known = new BitSet();
        IntStream.range(0, parsed.wordings.size())
                .filter(wording -> !glossary.templates(wording).isEmpty()
                        || earlier.silent().contains(parsed.wordings.get(wording)))
                .forEach(known::set);
        earlier.structure().schema().relations().forEach(relation -> settled.add((BitSet) known.clone()));
    }

    Glossary glossary() {
        return glossary;
    }

    int relations() {
        return settled.size();
    }

    BitSet settled(int relation) {
        return settled.get(relation);
    }

    /** Empty if no sentence here states the relation. */
    Optional<Signature> signature(int relation) {
        return IntStream.range(0, parsed.wordings.size())
                .boxed()
                .flatMap(wording -> glossary.templates(wording).stream()
                        .filter(template -> template.relation() == relation && template.earlier() != Template.CONTEXT)
                        .map(template -> Signature.of(parsed, wording, template)))
                .findFirst();
    }

    /** By one of the earlier model's scripts for a question. */
    boolean isUsedBy(Wording question, int relation) {
        return known(question).stream()
                .flatMap(rated -> rated.script().moves().stream())
                .anyMatch(move -> move.relation() == relation);
    }

    /** The mean reward of the earlier model's scripts for a question. */
    double knownReward(Wording question, List<Problem> problems) {
        List<Symbol> names = earlier.structure().schema().symbols();
        List<Script.Rated> numbered = known(question).stream()
                .map(rated -> new Script.Rated(renamed(rated.script(), names, Glossary.RELATIONS), rated.precision()))
                .toList();
        return numbered.isEmpty() ? 0 : Hypothesis.reward(numbered, glossary, problems);
    }

    void add(Wording question, Hypothesis hypothesis) {
        Script script = hypothesis.script();
        List<Integer> fresh = script.moves().stream()
                .map(Move::relation)
                .filter(relation -> relation >= relations())
                .distinct()
                .sorted()
                .toList();
        List<Integer> order = Stream.concat(IntStream.range(0, relations()).boxed(), fresh.stream())
                .toList();
        glossary = hypothesis.glossary.renumbered(order::indexOf);
        fresh.forEach(relation -> settled.add(new BitSet()));
        List<Move> moves = script.moves().stream()
                .map(move -> new Move(move.reach(), order.indexOf(move.relation()), move.direction()))
                .toList();
        moves.forEach(move -> settled.get(move.relation()).or(Problem.wordings(hypothesis.problems)));
        Script renumbered = renamed(
                        script, order.stream().map(Glossary.RELATIONS::get).toList(), Glossary.RELATIONS)
                .with(moves);
        int count = hypothesis.problems.size();
        scripts.put(question, new Script.Rated(renumbered, Script.Rated.precision(hypothesis.reward() * count, count)));
    }

    /** Whether exploration could have found all of its {@link #experience()}. */
    boolean isSimple(Experience experience) {
        return scripts.values().stream().allMatch(rated -> rated.script().onlyHops())
                && parsed.wordings.stream().allMatch(experience.structure()::isSimple);
    }

    Experience experience() {
        NavigableMap<Wording, List<Template>> templates =
                new TreeMap<>(earlier.structure().templates());
        IntStream.range(0, parsed.wordings.size())
                .filter(wording -> !glossary.templates(wording).isEmpty())
                .forEach(wording -> templates.put(parsed.wordings.get(wording), glossary.templates(wording)));
        Tally<Wording> uses = new Tally<>();
        scripts.keySet().stream()
                .flatMap(this::problems)
                .forEach(problem -> problem.wordings().stream()
                        .mapToObj(parsed.wordings::get)
                        .forEach(uses::add));
        Schema schema = schema(templates, uses);
        NavigableMap<Wording, List<Script.Rated>> all = new TreeMap<>(earlier.scripts());
        scripts.forEach((question, rated) -> all.put(
                question,
                Experience.newThenOld(
                        List.of(new Script.Rated(
                                renamed(rated.script(), Glossary.RELATIONS, schema.symbols()), rated.precision())),
                        known(question))));
        Experience experience = new Experience(
                new Structure(schema, templates, earlier.structure().topics()),
                earlier.silentAfter(templates.keySet(), uses.counts()),
                all,
                earlier.shapes());
        for (Map.Entry<Wording, Script.Rated> entry : scripts.entrySet()) {
            experience = experience.withNames(
                    entry.getValue().script().moves().stream()
                            .map(Move::relation)
                            .collect(Collectors.toSet()),
                    problems(entry.getKey())
                            .flatMap(problem -> problem.story().stream())
                            .distinct()
                            .flatMap(line -> line.names.stream())
                            .map(Symbol::key));
        }
        return experience;
    }

    private Schema schema(Map<Wording, List<Template>> templates, Tally<Wording> uses) {
        Schema before = earlier.structure().schema();
        List<Schema.Relation> named = new ArrayList<>(before.relations());
        RelationNames naming = new RelationNames(templates, uses, named);
        while (named.size() < relations()) {
            named.add(new Schema.Relation(naming.name(named.size()), false, false));
        }
        return new Schema(named, before.aliases());
    }

    private Stream<Problem> problems(Wording question) {
        return parsed.questions.getOrDefault(question, List.of()).stream();
    }

    private List<Script.Rated> known(Wording question) {
        return earlier.scripts().getOrDefault(question, List.of());
    }

    /** A route's results start with its relations' names. */
    private static Script renamed(Script script, List<Symbol> from, List<Symbol> to) {
        if (script.close() != Script.Close.ROUTE) {
            return script;
        }
        NavigableMap<String, String> words = new TreeMap<>();
        for (int relation = 0; relation < Math.min(from.size(), to.size()); relation++) {
            for (Direction direction : Direction.values()) {
                String word = script.words()
                        .get(Step.Route.leg(new Link(from.get(relation), direction))
                                .key());
                if (word != null) {
                    words.put(
                            Step.Route.leg(new Link(to.get(relation), direction))
                                    .key(),
                            word);
                }
            }
        }
        return script.saying(words);
    }
}

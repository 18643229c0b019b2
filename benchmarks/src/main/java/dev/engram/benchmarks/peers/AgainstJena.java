package dev.engram.benchmarks.peers;

import static java.util.Objects.requireNonNull;

import dev.engram.benchmarks.Timings;
import dev.engram.benchmarks.compound.MetaQa;
import dev.engram.benchmarks.lifelong.Form;
import dev.engram.benchmarks.lifelong.Names;
import dev.engram.benchmarks.lifelong.StoredStory;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Step;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.triples.Chain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.expr.NodeValue;

/** Programs alone and the loading of given facts. Both sides get the gold facts, and must give the same answers. */
record AgainstJena(Model model, Consumer<Comparison> report) {
    private static final Link WENT = new Link(Symbol.of("went"), Direction.FORWARD);
    private static final int QUERIES = 40_000;

    /** Jena sorts a person's whole history for each, which takes about a second in the crowded form. */
    private static final int CROWDED_QUERIES = 10;

    private record Event(int number, String person, String place) {
        Document document() {
            return new Document(
                    "e" + number, null, "", 1000L * number, null, null, List.of(Tuple.of(person, "went", place)));
        }

        Stream<Triple> triples() {
            Node event = Jena.node("e" + number);
            return Stream.of(
                    Triple.create(Jena.node(person), Jena.node("went"), event),
                    Triple.create(
                            event,
                            Jena.node("time"),
                            NodeValue.makeInteger(number).asNode()),
                    Triple.create(event, Jena.node("place"), Jena.node(place)));
        }
    }

    void latestPlace(Form form, int count) {
        Random random = new Random(1);
        Map<String, String> latest = new LinkedHashMap<>();
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            events.add(new Event(i, Names.person(random.nextInt(form.people)), "place" + random.nextInt(6)));
            latest.put(events.get(i).person(), events.get(i).place());
        }
        try (TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model);
                Jena jena = new Jena()) {
            double other = Timings.seconds(() -> jena.load(events.stream().flatMap(Event::triples)));
            double own = StoredStory.ingest(
                    engram, () -> events.stream().map(Event::document).iterator());
            report.accept(
                    new Comparison("Loading timed facts ÷ Jena's, " + form, count / own, count / other, "a second"));

            Op plan = Jena.plan(
                    "SELECT ?answer { ?v0 <e:went> ?event . ?event <e:time> ?time . ?event <e:place> ?answer }"
                            + " ORDER BY DESC(?time) LIMIT 1");
            List<BooleanSupplier> ours = new ArrayList<>();
            List<BooleanSupplier> theirs = new ArrayList<>();
            for (int i = 0; i < Math.min(QUERIES, count); i++) {
                String person = events.get(random.nextInt(count)).person();
                Set<String> place = Set.of(requireNonNull(latest.get(person)));
                Program program =
                        new Program(List.of(new Step.Hop(Reach.LATEST, new Operand.Literal(Symbol.of(person)), WENT)));
                ours.add(() -> run(engram, program).equals(place));
                if (form == Form.WIDE || i < CROWDED_QUERIES) {
                    theirs.add(() -> jena.run(plan, person).equals(place));
                }
            }
            report.accept(Comparison.ofMedians("Latest place ÷ Jena's, " + form, ours, theirs));
        }
    }

    void chains(MetaQa data) {
        List<Tuple> triples = data.triples();
        try (TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model);
                Jena jena = new Jena()) {
            jena.load(triples.stream()
                    .map(tuple -> Triple.create(
                            Jena.node(tuple.subject().key()),
                            Jena.node(tuple.relation().key()),
                            Jena.node(tuple.object().key()))));
            StoredStory.ingest(engram, List.of(Document.of("kb", "").withContents("", triples)));
            for (int hops = 1; hops <= 3; hops++) {
                Map<List<String>, Op> plans = new HashMap<>();
                List<BooleanSupplier> ours = new ArrayList<>();
                List<BooleanSupplier> theirs = new ArrayList<>();
                for (Example example : data.examples(hops, "test")) {
                    Symbol start = Symbol.of(example.question().replaceFirst("^.*?\\[(.*)].*", "$1"));
                    Program program = program(start, Chain.of(example).links());
                    Op plan = plans.computeIfAbsent(example.chain(), AgainstJena::sparql);
                    int size = run(engram, program).size();
                    if (!run(engram, program).equals(jena.run(plan, start.key()))) {
                        throw new EngramException("Jena's answers differ for " + program);
                    }
                    ours.add(() -> run(engram, program).size() == size);
                    theirs.add(() -> jena.run(plan, start.key()).size() == size);
                }
                report.accept(Comparison.ofMedians("MetaQA chains of " + hops + " ÷ Jena's", ours, theirs));
            }
        }
    }

    private static Set<String> run(Engram engram, Program program) {
        Set<String> answers = new HashSet<>();
        engram.inspect(
                        Space.DEFAULT,
                        view -> new Executor(view, Set.of(WENT), Order.END)
                                .trace(program)
                                .answers())
                .forEach(value -> answers.add(value.symbol().key()));
        return answers;
    }

    private static Program program(Symbol start, List<Link> chain) {
        List<Step> steps = new ArrayList<>();
        for (Link link : chain) {
            steps.add(new Step.Hop(
                    Reach.ALL,
                    steps.isEmpty() ? new Operand.Literal(start) : new Operand.Variable(steps.size() - 1),
                    link));
        }
        return new Program(steps);
    }

    /** As a program does not, the pattern does not walk straight back. */
    private static Op sparql(List<String> chain) {
        IntFunction<String> variable = step -> step == chain.size() ? "?answer" : "?v" + step;
        StringBuilder pattern = new StringBuilder();
        StringBuilder filters = new StringBuilder();
        for (int i = 0; i < chain.size(); i++) {
            boolean back = chain.get(i).startsWith("~");
            String relation = chain.get(i).replace("~", "");
            pattern.append(variable.apply(back ? i + 1 : i) + " <e:" + relation + "> "
                    + variable.apply(back ? i : i + 1) + " . ");
            if (i > 0 && chain.get(i - 1).equals(back ? relation : "~" + relation)) {
                filters.append("FILTER(!sameTerm(" + variable.apply(i - 1) + ", " + variable.apply(i + 1) + ")) ");
            }
        }
        return Jena.plan("SELECT DISTINCT ?answer { " + pattern + filters + "}");
    }
}

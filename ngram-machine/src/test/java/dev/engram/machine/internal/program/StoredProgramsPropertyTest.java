package dev.engram.machine.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import dev.engram.machine.internal.program.PlainEvaluator.Event;
import dev.engram.machine.internal.program.PlainEvaluator.Reached;
import dev.engram.machine.internal.program.PlainEvaluator.Way;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random programs over a real store that is written, rewritten and reopened, against {@link PlainEvaluator}. */
class StoredProgramsPropertyTest {
    private static final Space SPACE = new Space("default", "model");
    private static final List<String> NAMES = List.of("ann", "bob", "cup", "den");
    private static final List<String> RELATIONS = List.of("went", "got");
    private static final int TIMES = 6;

    private record Written(String id, long time, List<Event> events) {}

    /** In the order of writing. */
    private final List<Written> documents = new ArrayList<>();

    private Random random;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aProgramGivesWhatItsDefinitionSays(long seed, @TempDir Path folder) {
        random = new Random(seed);
        int answered = 0;
        for (int opening = 0; opening < 4; opening++) {
            try (Store store = Store.openOrCreate(folder)) {
                store.createSpace(SPACE, new byte[0]);
                for (int step = 0; step < 20; step++) {
                    store.apply(List.of(change()));
                    try (Snapshot snapshot = store.snapshot()) {
                        for (int program = 0; program < 30; program++) {
                            answered += compareOneProgram(snapshot.space(SPACE.name())) ? 1 : 0;
                        }
                    }
                }
            }
        }
        assertThat(answered).as("programs of 2,400 that had an answer").isGreaterThan(400);
    }

    private Change change() {
        String id = "d" + random.nextInt(12);
        documents.removeIf(document -> document.id.equals(id));
        if (random.nextInt(5) == 0) {
            return new Change.Delete(SPACE.name(), id);
        }
        List<Event> events = new ArrayList<>();
        List<Sentence> sentences = new ArrayList<>();
        for (int i = 0, count = 1 + random.nextInt(6); i < count; i++) {
            Event event = new Event(pick(NAMES), pick(RELATIONS), pick(NAMES), random.nextInt(4) == 0);
            events.add(event);
            Fact fact = new Fact(Tuple.of(event.subject(), event.relation(), event.object()), event.ends(), 1f);
            sentences.add(new Sentence(i, i + 1, List.of(fact)));
        }
        long time = random.nextInt(TIMES);
        documents.add(new Written(id, time, events));
        Document document = Document.of(id, "x".repeat(events.size())).withTime(time);
        return new Change.Put(SPACE, new EncodedDocument(document, sentences, "encoder"));
    }

    /** Returns whether the program had an answer. */
    private boolean compareOneProgram(SpaceView space) {
        long asOf = random.nextBoolean() ? Long.MAX_VALUE : random.nextInt(TIMES);
        List<Event> history = documents.stream()
                .filter(document -> document.time <= asOf)
                .sorted(Comparator.comparingLong(Written::time))
                .flatMap(document -> document.events.stream())
                .toList();
        Set<Way> singleValued = new HashSet<>();
        for (int left = random.nextInt(4); left > 0; left--) {
            singleValued.add(way());
        }
        PlainEvaluator plain = new PlainEvaluator(history, singleValued);
        StringBuilder program = new StringBuilder();
        List<List<Reached>> variables = new ArrayList<>();
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            variables.add(step(plain, variables, program));
        }
        Set<String> expected = plain.answers(variables.get(variables.size() - 1));

        Set<Link> links = singleValued.stream()
                .map(way -> new Link(Symbol.of(way.relation()), way.back() ? Direction.BACKWARD : Direction.FORWARD))
                .collect(Collectors.toSet());
        assertThat(new Executor(space, links, Order.endOf(asOf))
                        .trace(Program.parse(program.toString()))
                        .answers())
                .extracting(value -> value.symbol().text())
                .as("%s with single-valued %s over %s", program, singleValued, history)
                .containsExactlyInAnyOrderElementsOf(expected);
        return !expected.isEmpty();
    }

    /** Writes a random step, and returns its values. */
    private List<Reached> step(PlainEvaluator plain, List<List<Reached>> variables, StringBuilder program) {
        if (!variables.isEmpty() && random.nextInt(6) == 0) {
            program.append("(except");
            List<Reached> values = plain.except(operand(variables, program), operand(variables, program));
            program.append(") ");
            return values;
        }
        String function = List.of("hop", "latest", "recent").get(random.nextInt(3));
        Way way = way();
        program.append("(").append(function).append(way.back() ? "-back" : "");
        List<Reached> values = plain.hop(operand(variables, program), way, function);
        program.append(' ').append(way.relation()).append(") ");
        return values;
    }

    private List<Reached> operand(List<List<Reached>> variables, StringBuilder program) {
        if (variables.isEmpty() || random.nextInt(8) == 0) {
            String name = pick(NAMES);
            program.append(" \"").append(name).append('"');
            return List.of(Reached.start(name));
        }
        int variable = random.nextBoolean() ? variables.size() - 1 : random.nextInt(variables.size());
        program.append(" v").append(variable);
        return variables.get(variable);
    }

    private Way way() {
        return new Way(pick(RELATIONS), random.nextBoolean());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

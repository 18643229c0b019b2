package dev.engram.machine.internal.plan.domain;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.encode.domain.DomainSchema;
import dev.engram.machine.internal.encode.domain.DomainSchema.Relation;
import dev.engram.machine.internal.encode.domain.Dropout;
import dev.engram.machine.internal.layers.Logistic;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a question into the hop whose first answer is the most probable. Safe for many threads. */
public final class DomainProgrammer implements AutoCloseable {
    /** So many of a question's likeliest spans are looked up in the index. */
    private static final int LOOK_UPS = 32;

    /** So many of those that it has are tried. */
    private static final int NAMES = 4;

    /** The log odds that a span gains as the name, when the index has it. */
    private static final double INDEXED = 4;

    private final DomainSchema schema;
    private final Vocabulary nameWords;
    private final Vocabulary frameFeatures;
    private final Weights nameWeights;
    private final Weights frameWeights;

    private record Name(Span span, double probability) {}

    private record Hop(Symbol from, Link link, double probability) {}

    public DomainProgrammer(DomainSchema schema, SavedNetwork names, SavedNetwork frames) {
        this.schema = schema;
        this.nameWords = new Vocabulary(names.vocabulary());
        this.frameFeatures = new Vocabulary(frames.vocabulary());
        this.nameWeights = Weights.readOnly(names.weights());
        this.frameWeights = Weights.readOnly(frames.weights());
    }

    /** Returns null if no program of at least that confidence has an answer. */
    public @Nullable Solution solve(String question, FactSource facts, Order upTo, double minConfidence) {
        Query query = Query.parse(question);
        if (query.tokens().size() == 0 || query.tokens().size() > Query.MAX_TOKENS) {
            return null;
        }
        Solution best = null;
        double bestConfidence = 0;
        for (Hop hop : hops(query, names(query, facts))) {
            if (hop.probability() < minConfidence || hop.probability() <= bestConfidence) {
                break;
            }
            Program program =
                    new Program(List.of(new Step.Hop(Reach.ALL, new Operand.Literal(hop.from()), hop.link())));
            Run run = new Executor(facts, schema.singleValued(), upTo).trace(program);
            List<Value> answers = ranked(run.answers());
            if (!answers.isEmpty() && hop.probability() * answers.get(0).confidence() > bestConfidence) {
                best = new Solution(run, hop.probability(), answers);
                bestConfidence = hop.probability() * answers.get(0).confidence();
            }
        }
        return best;
    }

    /** The surest first, and in their old order among equals. */
    public static List<Value> ranked(List<Value> answers) {
        return answers.stream()
                .sorted(Comparator.comparingDouble(Value::confidence).reversed())
                .toList();
    }

    /** The likeliest names that the index has. Those that it lacks keep their share, so a part of one is unsure. */
    private List<Name> names(Query query, FactSource facts) {
        if (query.marked() != null) {
            return List.of(new Name(query.marked(), 1));
        }
        float[] scores;
        try (Pass pass = nameWeights.newPass()) {
            scores = NameNetwork.read(pass, nameWords, List.of(query.tokens()), Dropout.NONE)
                    .toFloatArray();
        }
        List<Span> spans = query.spans().stream()
                .sorted(Comparator.comparingDouble(span -> -scores[NameNetwork.place(span)]))
                .limit(LOOK_UPS)
                .toList();
        boolean[] indexed = new boolean[spans.size()];
        double[] logits = new double[spans.size()];
        for (int i = 0; i < logits.length; i++) {
            indexed[i] = facts.mentions(query.tokens().symbol(spans.get(i)));
            logits[i] = scores[NameNetwork.place(spans.get(i))] + (indexed[i] ? INDEXED : 0);
        }
        double[] chances = Logistic.softmax(logits);
        List<Name> names = new ArrayList<>();
        for (int i = 0; i < chances.length && names.size() < NAMES; i++) {
            if (indexed[i]) {
                names.add(new Name(spans.get(i), chances[i]));
            }
        }
        return names;
    }

    /** Every hop from those names, the most probable first. */
    private List<Hop> hops(Query query, List<Name> names) {
        List<Hop> hops = new ArrayList<>();
        for (Name name : names) {
            try (Pass pass = frameWeights.newPass()) {
                FrameNetwork network = FrameNetwork.read(
                        pass, frameFeatures, schema.relations().size(), List.of(query.frame(name.span())));
                float[] relations = network.relations().softmax(1).toFloatArray();
                float[] directions = network.directions().softmax(1).toFloatArray();
                double known =
                        name.probability() * Logistic.of(network.familiar().toFloatArray()[0]);
                Symbol from = query.tokens().symbol(name.span());
                for (Relation relation : schema.relations()) {
                    double probability = known * relations[relation.channel()];
                    hops.add(new Hop(from, relation.link(Direction.FORWARD), probability * directions[0]));
                    hops.add(new Hop(from, relation.link(Direction.BACKWARD), probability * directions[1]));
                }
            }
        }
        hops.sort(Comparator.comparingDouble(Hop::probability).reversed());
        return hops;
    }

    @Override
    public void close() {
        nameWeights.close();
        frameWeights.close();
    }
}

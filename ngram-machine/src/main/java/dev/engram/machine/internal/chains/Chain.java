package dev.engram.machine.internal.chains;

import dev.engram.index.Symbol;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.questions.Cue;
import dev.engram.machine.internal.questions.Kinds;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some hops from a name in a question, with its {@link Trait}s. */
public final class Chain {
    private final Start start;
    private final List<Hop> hops;
    private final Map<Trait, Double> traits;

    /** A name in a question, with all of that question's cues. */
    record Start(String question, List<Cue> cues, Kinds wanted, List<String> focus, Range name) {
        Symbol symbol() {
            return Symbol.of(name.of(question));
        }
    }

    Chain(Start start, List<Hop> hops) {
        this.start = start;
        this.hops = hops;
        this.traits = hops.isEmpty() ? Map.of() : new Alignment(start, hops).traits();
    }

    public Symbol end() {
        return hops.isEmpty() ? start.symbol() : hops.get(hops.size() - 1).to;
    }

    /** In the order of {@link Trait#ALL}. */
    public double[] traits() {
        return Trait.ALL.stream().mapToDouble(this::get).toArray();
    }

    /** The things between its start and its end. */
    public Stream<Symbol> passed() {
        return hops.stream().skip(1).map(hop -> hop.from);
    }

    public List<Step> steps() {
        return IntStream.range(0, hops.size())
                .<Step>mapToObj(i -> new Step.Follow(
                        i == 0 ? new Operand.Literal(start.symbol()) : new Operand.Variable(i - 1),
                        hops.get(i).edge.link()))
                .toList();
    }

    /** For each hop, the question's word for it. */
    public List<QuestionPart> parts() {
        Alignment alignment = new Alignment(start, hops);
        List<Step> steps = steps();
        return IntStream.range(0, steps.size())
                .mapToObj(hop -> new QuestionPart(
                        alignment.word(hop) + " _", steps.get(hop).toString()))
                .toList();
    }

    /** Whether none of its facts came from a sentence. */
    public boolean isGiven() {
        return hops.stream().allMatch(hop -> hop.edge.excerpt().isGiven());
    }

    double get(Trait trait) {
        return traits.getOrDefault(trait, 0.0);
    }

    List<Hop> hops() {
        return hops;
    }

    /** Whether it has been at a thing, or crossed a fact. */
    boolean hasPassed(Hop next) {
        return hops.stream().anyMatch(hop -> hop.edge.fact().equals(next.edge.fact()) || hop.from.equals(next.to))
                || next.from.equals(next.to);
    }

    Chain then(Hop next) {
        return new Chain(start, Stream.concat(hops.stream(), Stream.of(next)).toList());
    }
}

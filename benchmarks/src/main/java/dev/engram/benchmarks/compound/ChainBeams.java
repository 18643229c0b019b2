package dev.engram.benchmarks.compound;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.plan.programmer.CodeAssist;
import dev.engram.machine.internal.plan.programmer.Decoding;
import dev.engram.machine.internal.plan.programmer.PartialProgram;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Token.Call;
import dev.engram.machine.internal.plan.programmer.Token.Cross;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Candidate;
import dev.engram.machine.internal.plan.rerank.Token;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.training.internal.triples.Explored;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the most probable programs of the programmer for triples, in the form that the reranker reads. */
final class ChainBeams {
    private static final int WIDTH = 8;

    private final Weights weights;
    private final Explored explored;

    private record Hypothesis(PartialProgram partial, Decoding.Cursor cursor, double probability, List<Token> tokens) {}

    /** A token that has not been run yet. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Extension(
            Hypothesis from,
            dev.engram.machine.internal.plan.programmer.Token token,
            Decoding.Cursor cursor,
            double probability,
            float[] attention) {}

    ChainBeams(Weights weights, Explored explored) {
        this.weights = weights;
        this.explored = explored;
    }

    /** Each candidate stands for its answers. The question's name is in brackets. */
    Beam<Set<Symbol>> write(String text) {
        Mentions mentions = explored.read(text);
        Phrasing question = new Phrasing(mentions.wording(mentions.marked()));
        CodeAssist assist = explored.assist(mentions);
        try (Pass pass = weights.newPass()) {
            Decoding decoding = new Decoding(pass, explored.lexicon(), List.of(question), Noise.NONE);
            List<Hypothesis> beam = List.of(new Hypothesis(assist.start(), decoding.start(0), 1, List.of()));
            while (!beam.stream().allMatch(one -> one.partial.isFinished())) {
                beam = extended(beam, decoding, assist);
            }
            return new Beam<>(
                    question.words(),
                    beam.stream()
                            .map(one -> new Candidate<>(
                                    one.partial.symbols(),
                                    one.tokens,
                                    one.partial.symbols().stream()
                                            .map(Symbol::key)
                                            .sorted()
                                            .toList()))
                            .toList());
        }
    }

    private static List<Hypothesis> extended(List<Hypothesis> beam, Decoding decoding, CodeAssist assist) {
        List<Hypothesis> longer = beam.stream()
                .filter(one -> !one.partial.isFinished())
                .flatMap(one -> extensions(one, decoding, assist))
                .sorted(Comparator.comparingDouble(step -> -step.from.probability * step.probability))
                .limit(WIDTH)
                .flatMap(step -> Stream.ofNullable(take(step, assist)))
                .toList();
        return Stream.concat(beam.stream().filter(one -> one.partial.isFinished()), longer.stream())
                .sorted(Comparator.comparingDouble(one -> -one.probability))
                .limit(WIDTH)
                .toList();
    }

    private static Stream<Extension> extensions(Hypothesis from, Decoding decoding, CodeAssist assist) {
        var options = assist.options(from.partial);
        if (options.isEmpty()) {
            return Stream.empty();
        }
        Decoding.Scores scores = decoding.next(List.of(from.cursor), List.of(options));
        float[] policy = scores.logits().softmax(1).toFloatArray();
        float[] attention = scores.attention().toFloatArray();
        return IntStream.range(0, options.size())
                .mapToObj(i -> new Extension(
                        from, options.get(i), scores.after().get(0).get(i), policy[i], attention));
    }

    private static @Nullable Hypothesis take(Extension step, CodeAssist assist) {
        PartialProgram partial = assist.after(step.from.partial, step.token);
        if (partial == null) {
            return null;
        }
        String kind = step.token.getClass().getSimpleName();
        String text = step.token instanceof Cross cross
                ? cross.link().direction() + " " + cross.link().relation().text()
                : step.token instanceof Call call ? call.slot() + " " + call.operation() : step.token.toString();
        List<Token> tokens = new ArrayList<>(step.from.tokens);
        tokens.add(new Token(
                step.token instanceof Cross ? text : kind,
                text,
                step.probability,
                step.attention,
                partial.values().size()));
        return new Hypothesis(partial, step.cursor, step.from.probability * step.probability, tokens);
    }
}

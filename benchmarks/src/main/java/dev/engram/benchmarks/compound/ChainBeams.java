package dev.engram.benchmarks.compound;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.names.Mentions;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.programmer.CodeAssist;
import dev.engram.machine.internal.programmer.Decoding;
import dev.engram.machine.internal.programmer.Draft;
import dev.engram.machine.internal.programmer.Phrasing;
import dev.engram.machine.internal.programmer.Token.Call;
import dev.engram.machine.internal.programmer.Token.Cross;
import dev.engram.machine.internal.rerank.Beam;
import dev.engram.machine.internal.rerank.Candidate;
import dev.engram.machine.internal.rerank.Token;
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

    private record Hypothesis(Draft draft, Decoding.Cursor cursor, double probability, List<Token> tokens) {}

    /** A token that has not been run yet. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Extension(
            Hypothesis from,
            dev.engram.machine.internal.programmer.Token token,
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
            while (!beam.stream().allMatch(one -> one.draft.isFinished())) {
                beam = extended(beam, decoding, assist);
            }
            return new Beam<>(
                    question.words(),
                    beam.stream()
                            .map(one -> new Candidate<>(
                                    one.draft.symbols(),
                                    one.tokens,
                                    one.draft.symbols().stream()
                                            .map(Symbol::key)
                                            .sorted()
                                            .toList()))
                            .toList());
        }
    }

    private static List<Hypothesis> extended(List<Hypothesis> beam, Decoding decoding, CodeAssist assist) {
        List<Hypothesis> longer = beam.stream()
                .filter(one -> !one.draft.isFinished())
                .flatMap(one -> extensions(one, decoding, assist))
                .sorted(Comparator.comparingDouble(step -> -step.from.probability * step.probability))
                .limit(WIDTH)
                .flatMap(step -> Stream.ofNullable(take(step, assist)))
                .toList();
        return Stream.concat(beam.stream().filter(one -> one.draft.isFinished()), longer.stream())
                .sorted(Comparator.comparingDouble(one -> -one.probability))
                .limit(WIDTH)
                .toList();
    }

    private static Stream<Extension> extensions(Hypothesis from, Decoding decoding, CodeAssist assist) {
        var options = assist.options(from.draft);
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
        Draft draft = assist.after(step.from.draft, step.token);
        if (draft == null) {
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
                draft.values().size()));
        return new Hypothesis(draft, step.cursor, step.from.probability * step.probability, tokens);
    }
}

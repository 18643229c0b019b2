package dev.engram.machine.internal.plan.names;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.layers.Lengths;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Windows;
import dev.engram.machine.internal.layers.WordVectors;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.questions.Mentions;
import java.util.ArrayList;
import java.util.List;

/** For each span of a question, the logit that it is a name. Each has a sigmoid of its own: there may be none, or several. */
public final class NameNetwork {
    private static final int WIDTH = 48;
    private static final int TOKEN_FEATURES = 7;
    private static final int SPAN_FEATURES = 4;

    /** Few spans are names. */
    private static final double PRIOR = -4;

    private NameNetwork() {}

    /** [spans of all sights]. Each sight has at least one. */
    public static NDArray logits(
            Pass pass, Vocabulary vocabulary, boolean pretrained, List<NameInput> sights, Noise noise) {
        Lengths lengths = new Lengths(
                sights.stream().map(sight -> sight.question().tokens()).toList());
        NDArray states = Windows.read(
                pass, "names", inputs(pass, vocabulary, pretrained, sights, noise), lengths.starts(), 1, 2, 1);
        NDList ends = pass.linear("names.ends", states, 3, 0.3).split(3, 1);
        NDArray insideUpTo = ends.get(2).cumSum(0);
        List<Span> rows = new ArrayList<>();
        List<float[]> features = new ArrayList<>();
        for (int i = 0; i < sights.size(); i++) {
            NameInput sight = sights.get(i);
            List<Span> longest = Mentions.longest(sight.known());
            List<Span> quantities = sight.question().quantities();
            int start = lengths.starts()[i];
            for (Span span : sight.spans()) {
                rows.add(new Span(start + span.first(), start + span.last()));
                features.add(flags(
                        sight.known().contains(span),
                        longest.contains(span),
                        quantities.contains(span),
                        span.length() == 1));
            }
        }
        NDArray firsts = pass.indices(rows.stream().mapToLong(Span::first).toArray(), rows.size());
        NDArray lasts = pass.indices(rows.stream().mapToLong(Span::last).toArray(), rows.size());
        return pass.rows(ends.get(0).sub(insideUpTo), firsts)
                .add(pass.rows(ends.get(1).add(insideUpTo), lasts))
                .add(pass.linear("names.span", pass.matrix(features, SPAN_FEATURES), 1, 0.1))
                .add(pass.number(PRIOR))
                .squeeze(1);
    }

    /** [tokens, WIDTH] */
    private static NDArray inputs(
            Pass pass, Vocabulary vocabulary, boolean pretrained, List<NameInput> sights, Noise noise) {
        List<String> keys = new ArrayList<>();
        List<float[]> features = new ArrayList<>();
        for (NameInput sight : sights) {
            List<Span> longest = Mentions.longest(sight.known());
            List<Word> tokens = sight.question().tokens();
            for (int i = 0; i < tokens.size(); i++) {
                Span match = longest.stream()
                        .filter(new Span(i, i)::overlaps)
                        .findFirst()
                        .orElse(null);
                keys.add(tokens.get(i).symbol().key());
                features.add(flags(
                        sight.isCapitalised(i),
                        sight.hasDigit(i),
                        !sight.question().isWord(i),
                        match != null,
                        match != null && match.first() == i,
                        match != null && match.last() == i,
                        match != null && match.length() > 1));
            }
        }
        long[] ids = keys.stream().mapToLong(key -> noise.id(vocabulary, key)).toArray();
        NDArray inputs = pass.embed("names.words", pass.indices(ids, ids.length), vocabulary.size(), WIDTH, 0.5)
                .add(pass.linear("names.token", pass.matrix(features, TOKEN_FEATURES), WIDTH, 0.5));
        return pretrained
                ? inputs.add(noise.project(
                        pass,
                        "names.vectors",
                        keys.stream().map(WordVectors::of).toList(),
                        WIDTH))
                : inputs;
    }

    private static float[] flags(boolean... flags) {
        float[] values = new float[flags.length];
        for (int i = 0; i < flags.length; i++) {
            values[i] = flags[i] ? 2 : 0;
        }
        return values;
    }
}

package dev.engram.machine.internal.plan.domain;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.domain.Block;
import dev.engram.machine.internal.encode.domain.Dropout;
import dev.engram.machine.internal.encode.domain.Line;
import dev.engram.machine.internal.encode.domain.SpanScores;
import dev.engram.machine.internal.encode.domain.TokenStates;
import dev.engram.machine.internal.encode.domain.Tokens;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.TextStates;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.model.Span;
import java.util.Arrays;
import java.util.List;

/** Scores each span of a question as its name, without seeing capitals. */
public final class NameNetwork {
    private NameNetwork() {}

    /** Logits of one choice for each question, among its spans by their {@link #place}: [questions, places]. */
    public static NDArray read(Pass pass, Vocabulary vocabulary, List<Tokens> questions, Dropout dropout) {
        Block block = Block.tight(questions.stream().map(Line::of).toList());
        NDArray states = new TokenStates(pass, vocabulary, block, false, dropout)
                .convolve(1)
                .convolve(2)
                .finish();
        NDArray terms = pass.linear("terms", states, 3, 0.3).expandDims(2);
        NDArray spans = SpanScores.of(pass, block, terms, Query.MAX_NAME).squeeze(2); // [rows, MAX_NAME]
        int tokens = questions.stream().mapToInt(Tokens::size).max().orElseThrow();
        int places = tokens * Query.MAX_NAME;
        long[] starts = new long[questions.size() * tokens];
        float[] real = new float[questions.size() * places];
        Arrays.fill(real, TextStates.NEVER);
        for (int i = 0; i < questions.size(); i++) {
            for (int first = 0; first < questions.get(i).size(); first++) {
                starts[i * tokens + first] = block.row(i, first);
                int at = i * places + first * Query.MAX_NAME;
                Arrays.fill(
                        real, at, at + Math.min(Query.MAX_NAME, questions.get(i).size() - first), 0);
            }
        }
        return pass.rows(spans, pass.indices(starts, questions.size(), tokens))
                .reshape(questions.size(), places)
                .add(pass.floats(real, questions.size(), places));
    }

    public static int place(Span span) {
        return span.first() * Query.MAX_NAME + span.length() - 1;
    }
}

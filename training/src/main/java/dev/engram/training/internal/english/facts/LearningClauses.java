package dev.engram.training.internal.english.facts;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.prose.ClauseNetwork;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.encode.prose.Role;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Windows;
import dev.engram.machine.internal.networks.MiniLm;
import dev.engram.training.internal.descent.PackedTexts;
import dev.engram.training.internal.descent.Transformer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The {@link ClauseNetwork} on PyTorch, where it learns, for one batch. Its outputs have a row for each token, sentence after sentence. */
public final class LearningClauses {
    /** Half of their hidden units keep ingest quick. */
    public static final Transformer TRANSFORMER = new Transformer(ClauseNetwork.LAYERS, MiniLm.INNER / 2);

    private static final int WIDTH = 160;
    private static final int NARROW = ClauseNetwork.NARROW;

    private final Pass pass;
    private final List<Pieces> sentences;
    private final int[] starts;

    /** [tokens, WIDTH] */
    private final NDArray states;

    public LearningClauses(Pass pass, List<Pieces> sentences) {
        this.pass = pass;
        this.sentences = sentences;
        this.starts = new int[sentences.size() + 1];
        for (int i = 0; i < sentences.size(); i++) {
            starts[i + 1] = starts[i] + sentences.get(i).tokens();
        }
        PackedTexts texts = new PackedTexts(sentences);
        NDArray tokens = pass.rows(pass.linear("narrow", TRANSFORMER.read(pass, texts), WIDTH), texts.firstPieces());
        this.states = Windows.read(pass, "tokens", tokens, starts, 1, 2, 4, 1);
    }

    /** The row of a sentence's first token. */
    public int start(int sentence) {
        return starts[sentence];
    }

    /** [tokens, MARKS] */
    public NDArray marks() {
        return pass.linear("marks", states, ClauseNetwork.MARKS, 0.3);
    }

    /**
     * [rows, roles]: for each predicate in turn, the logits of each token of its sentence.
     *
     * @param predicates for each sentence, its predicates' tokens; there is at least one in all
     */
    public NDArray roles(List<List<Integer>> predicates) {
        LongStream.Builder own = LongStream.builder();
        LongStream.Builder theirs = LongStream.builder();
        LongStream.Builder paths = LongStream.builder();
        IntStream.Builder groups = IntStream.builder().add(0);
        int rows = 0;
        for (int i = 0; i < sentences.size(); i++) {
            Pieces sentence = sentences.get(i);
            for (int predicate : predicates.get(i)) {
                for (int token = 0; token < sentence.tokens(); token++) {
                    own.add((long) starts[i] + token);
                    theirs.add((long) starts[i] + predicate);
                    IntStream.of(ClauseNetwork.path(sentence, predicates.get(i), predicate, token))
                            .forEach(paths::add);
                }
                rows += sentence.tokens();
                groups.add(rows);
            }
        }
        NDArray token = pass.rows(
                pass.linear("role.token", states, NARROW),
                pass.indices(own.build().toArray(), rows));
        NDArray predicate = pass.rows(
                pass.linear("role.predicate", states, NARROW),
                pass.indices(theirs.build().toArray(), rows));
        NDArray path = pass.embed(
                        "role.path", pass.indices(paths.build().toArray(), rows, 2), ClauseNetwork.PATHS, NARROW, 0.5)
                .sum(new int[] {1});
        NDArray pairs =
                token.add(predicate).add(path).add(token.mul(predicate).mul(pass.number(ClauseNetwork.PRODUCT)));
        return pass.linear(
                "role",
                Windows.read(pass, "role", pairs, groups.build().toArray(), 1, 2, 4, 8, 1),
                Role.values().length,
                0.3);
    }
}

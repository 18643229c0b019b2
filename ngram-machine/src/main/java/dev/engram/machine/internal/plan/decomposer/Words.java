package dev.engram.machine.internal.plan.decomposer;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.WordVectors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The vectors of some texts' words, which the agent and the answerers share. */
public final class Words {
    static final int WIDTH = 64;

    /** It stands before every part, so that one without words has a state too. */
    private static final String EDGE = "";

    private final Pass pass;
    private final Map<String, Integer> rows = new LinkedHashMap<>();
    private final NDArray vectors;

    /** If they are pretrained, MiniLM's word vectors are added to the learned ones. */
    public Words(Pass pass, Vocabulary vocabulary, boolean pretrained, List<List<String>> texts, Noise noise) {
        this.pass = pass;
        rows.put(EDGE, 0);
        texts.forEach(text -> text.forEach(word -> rows.putIfAbsent(word, rows.size())));
        long[] ids = rows.keySet().stream()
                .mapToLong(word -> word.isEmpty() ? Vocabulary.EDGE : noise.id(vocabulary, word))
                .toArray();
        NDArray learned = pass.embed("words", pass.indices(ids, ids.length), vocabulary.size(), WIDTH, 0.5);
        this.vectors = pretrained
                ? learned.add(noise.project(
                        pass,
                        "vectors",
                        rows.keySet().stream().map(WordVectors::of).toList(),
                        WIDTH))
                : learned;
    }

    /** [texts, longest, WIDTH]. Only the answerers teach the vectors, so the agent's have no gradient. */
    NDArray observed(List<List<String>> texts) {
        return pass.rows(vectors.stopGradient(), indices(texts, 0));
    }

    /** [texts, 1 + longest, WIDTH] */
    NDArray afterEdge(List<List<String>> texts) {
        return pass.rows(vectors, indices(texts, 1));
    }

    private NDArray indices(List<List<String>> texts, int edges) {
        int longest = edges + texts.stream().mapToInt(List::size).max().orElseThrow();
        long[] indices = new long[texts.size() * longest];
        for (int text = 0; text < texts.size(); text++) {
            for (int word = 0; word < texts.get(text).size(); word++) {
                indices[text * longest + edges + word] =
                        rows.getOrDefault(texts.get(text).get(word), 0);
            }
        }
        return pass.indices(indices, texts.size(), longest);
    }
}

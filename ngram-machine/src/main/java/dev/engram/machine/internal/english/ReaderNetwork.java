package dev.engram.machine.internal.english;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.nn.MiniLm;
import dev.engram.machine.internal.nn.PackedTexts;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.TextStates;
import dev.engram.machine.internal.nn.Transformer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The reader on one batch of queries: a cross-encoder that gives each a {@link Stance} and an answer's two edges. */
public final class ReaderNetwork {
    public static final Transformer TRANSFORMER = new Transformer(MiniLm.LAYERS, 2, MiniLm.INNER, QueryRows.FEATURES);

    private static final int STANCES = Stance.values().length;
    private static final int LONGEST_ANSWER = 30;
    private static final int SPANS = 5;

    private final Pass pass;
    private final List<QueryRows> queries = new ArrayList<>();
    private final int longest;

    private final NDArray edges;
    private final NDArray stances;

    public ReaderNetwork(Pass pass, List<Query> batch) {
        PackedTexts texts = new PackedTexts();
        batch.forEach(query -> queries.add(new QueryRows(query, texts)));
        this.pass = pass;
        this.longest = texts.longest();
        // [queries, longest, WIDTH]
        NDArray states = pass.rows(TRANSFORMER.read(pass, texts), texts.padded(pass));
        this.edges = pass.linear("edges", states, 2, 0.3)
                .swapAxes(1, 2)
                .add(edgeMask())
                .logSoftmax(-1);
        // The stance is judged from the first position, and from the states at the likely edges.
        NDArray atEdges = edges.exp().matMul(states).reshape(batch.size(), 2L * MiniLm.WIDTH);
        NDArray summary = states.get(":, 0").concat(atEdges, 1);
        this.stances = pass.linear("stance", Activation.gelu(pass.linear("summary", summary, 128)), STANCES, 0.3);
    }

    /** [queries, stances]: logits. */
    public NDArray stances() {
        return stances;
    }

    /** [queries, 2, longest]: the log probability that the answer starts, and that it ends, at each position. */
    public NDArray edges() {
        return edges;
    }

    /** The words of a query that its answer can start or end with, in order. */
    public List<QueryRows.Place> places(int query) {
        return queries.get(query).places();
    }

    public List<Verdict> verdicts() {
        float[] edgeValues = edges.toFloatArray();
        float[] stanceValues = stances.logSoftmax(-1).toFloatArray();
        List<Verdict> verdicts = new ArrayList<>();
        for (int query = 0; query < queries.size(); query++) {
            Map<Stance, Double> byStance = new EnumMap<>(Stance.class);
            for (Stance stance : Stance.values()) {
                byStance.put(stance, (double) stanceValues[query * STANCES + byStance.size()]);
            }
            verdicts.add(new Verdict(byStance, spans(query, edgeValues)));
        }
        return verdicts;
    }

    private List<Verdict.Span> spans(int query, float[] edgeValues) {
        List<QueryRows.Place> places = queries.get(query).places();
        record Pair(QueryRows.Place from, QueryRows.Place to, double score) {}
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < places.size(); i++) {
            QueryRows.Place from = places.get(i);
            for (QueryRows.Place to : places.subList(i, Math.min(places.size(), i + LONGEST_ANSWER))) {
                if (!to.text().equals(from.text())
                        || to.inSentence() != from.inSentence()
                        || to.start() < from.start()) {
                    break;
                }
                pairs.add(new Pair(
                        from,
                        to,
                        edgeValues[2 * query * longest + from.first()]
                                + edgeValues[(2 * query + 1) * longest + to.last()]));
            }
        }
        return pairs.stream()
                .sorted(Comparator.comparingDouble(pair -> -pair.score()))
                .limit(SPANS)
                .map(pair -> new Verdict.Span(
                        pair.from()
                                .text()
                                .substring(pair.from().start(), pair.to().end()),
                        pair.from().inSentence() ? pair.from().start() : -1,
                        pair.score()))
                .toList();
    }

    private NDArray edgeMask() {
        float[] mask = new float[queries.size() * 2 * longest];
        Arrays.fill(mask, TextStates.NEVER);
        for (int query = 0; query < queries.size(); query++) {
            for (QueryRows.Place place : queries.get(query).places()) {
                mask[2 * query * longest + place.first()] = 0;
                mask[(2 * query + 1) * longest + place.last()] = 0;
            }
        }
        return pass.floats(mask, queries.size(), 2, longest);
    }
}

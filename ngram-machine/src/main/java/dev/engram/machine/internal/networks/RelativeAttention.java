package dev.engram.machine.internal.networks;

import java.util.stream.LongStream;

/** DeBERTa's attention, in which a query and a key each also meet the vector of their distance. */
final class RelativeAttention {

    private static final long HEADS = VerifierNetwork.HEADS;
    private static final long WIDTH = VerifierNetwork.WIDTH;

    private final Graph graph;
    private final Layers layers;
    private final Layers published;
    private final String pieces;

    /** [1, 2 × the most pieces, width], by how far a query lies after its key; and by how far a key lies after its query. */
    private final String ofKeys;

    private final String ofQueries;

    /** @param published maps the distances, which no adapter changes */
    RelativeAttention(Layers layers, Safetensors published, String input) {
        this.graph = layers.graph();
        this.layers = layers;
        this.published = new Layers(graph, published);
        this.pieces = graph.slice(graph.apply("Shape", input), 0, 1, 2);
        long[] rising = VerifierNetwork.distances(VerifierNetwork.MOST_PIECES);
        this.ofKeys = table(published, rising);
        this.ofQueries = table(
                published,
                LongStream.of(rising)
                        .map(row -> rising[0] + rising[rising.length - 1] + 1 - row)
                        .toArray());
    }

    String attend(String states, String prefix) {
        String queries = layers.dense(states, prefix + "query_proj");
        String keys = layers.dense(states, prefix + "key_proj");
        String relative = graph.apply(
                "Add",
                meet(queries, ofQueries, prefix + "key_proj"),
                graph.transpose(meet(keys, ofKeys, prefix + "query_proj"), 0L, 1L, 3L, 2L));
        return graph.attend(
                queries,
                keys,
                layers.dense(states, prefix + "value_proj"),
                relative,
                VerifierNetwork.HEADS,
                VerifierNetwork.SCALE);
    }

    /**
     * [texts, heads, n, n]: each piece with its distance to each other. Of a matrix [n, 2n], row i is wanted from column n − i on, so it is read
     * again in rows that are one shorter. The runtime maps the distances once, when it loads the graph.
     */
    private String meet(String own, String table, String map) {
        String middle = graph.integers((long) VerifierNetwork.MOST_PIECES);
        String rows = heads(graph.apply("Mul", published.exact(table, map), graph.floats(VerifierNetwork.SCALE)));
        String needed = graph.apply(
                "Slice",
                rows,
                graph.apply("Sub", middle, pieces),
                graph.apply("Add", middle, pieces),
                graph.integers(2L));
        String flat = graph.apply("Reshape", product(heads(own), needed), graph.integers(0L, 0L, -1L));
        String shape = graph.along(0, "Concat", graph.integers(0L, 0L), pieces, graph.integers(-1L));
        return slice(
                graph.apply("Reshape", slice(flat, pieces, graph.integers(Long.MAX_VALUE)), shape),
                graph.integers(0L),
                pieces);
    }

    private String table(Safetensors file, long[] rows) {
        return published.normalize(
                graph.floats(file.rows(VerifierNetwork.DISTANCES, rows), 1, rows.length, WIDTH),
                "deberta.encoder.LayerNorm");
    }

    /** Along the last axis. */
    private String slice(String input, String start, String end) {
        return graph.apply("Slice", input, start, end, graph.integers(-1L));
    }

    private String product(String rows, String others) {
        return graph.apply("MatMul", rows, graph.transpose(others, 0L, 1L, 3L, 2L));
    }

    /** [texts, heads, rows, width ÷ heads] */
    private String heads(String rows) {
        return graph.transpose(
                graph.apply("Reshape", rows, graph.integers(0L, -1L, HEADS, WIDTH / HEADS)), 0L, 2L, 1L, 3L);
    }
}

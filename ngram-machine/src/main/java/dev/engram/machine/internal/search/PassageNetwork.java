package dev.engram.machine.internal.search;

import dev.engram.index.internal.passages.Vector;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.encode.prose.TunedLayers;
import dev.engram.machine.internal.layers.Batching;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Embedder;
import dev.engram.machine.internal.networks.Layers;
import dev.engram.machine.internal.networks.OnnxNetwork;
import dev.engram.machine.internal.networks.Safetensors;
import dev.engram.machine.internal.networks.Tensor;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Gives passages their vectors. A short one, as streams and conversations have by the million, gets nearly what the {@link Embedder} would give it, from a
 * network with a third of the work. A paragraph is found by its meaning more often, and so gets the whole network, for its {@link Gist}. Safe for many threads.
 */
public final class PassageNetwork {
    public static final TunedLayers LAYERS = new TunedLayers(3, 0);

    /** The last map, of the mean of the pieces' states. */
    public static final String OUTPUT = "vector";

    /** In characters. */
    private static final int SHORT = 300;

    /** Marks between words, and articles. They are a fifth of the pieces, and change a vector little. */
    private static final Pattern SLIGHT =
            Pattern.compile("[,;!.()\\[\\]\"“”]+(?=\\s|$)|(?<=\\s)[(\\[\"“]|(?<=\\s)(?:the|an?)(?=\\s)");

    private static final OnnxNetwork NETWORK = OnnxNetwork.of(graph -> {
        Layers layers = new Layers(graph, Safetensors.of(PassageNetwork.class, "vectors.safetensors"));
        return List.of(layers.exact(graph.mean(LAYERS.readPieces(layers)), OUTPUT));
    });

    private PassageNetwork() {}

    /** It shares the texts among the processors. One that the networks {@linkplain Embedder#reads cannot read} has none. */
    public static List<Optional<Vector>> embed(List<String> texts, Backend backend) {
        Map<String, Vector> vectors = new HashMap<>();
        texts.stream()
                .filter(Embedder::reads)
                .distinct()
                .collect(Collectors.partitioningBy(text -> text.length() <= SHORT))
                .forEach((areShort, some) -> {
                    Iterator<Vector> own = Batching.on(backend)
                            .map(some, batch -> areShort ? skim(batch, backend) : readGists(batch, backend))
                            .iterator();
                    some.forEach(text -> vectors.put(text, own.next()));
                });
        return texts.stream()
                .map(text -> Optional.ofNullable(vectors.get(text)))
                .toList();
    }

    /** What is compared with those: the vector of a search's words, from the whole network. */
    public static Optional<Vector> embedSearch(String words) {
        return Embedder.reads(words) ? Optional.of(Embedder.embedAtOnce(new Pieces(words).ids())) : Optional.empty();
    }

    private static List<Vector> readGists(List<String> texts, Backend backend) {
        return Embedder.embed(texts.stream().map(Gist::pieces).toList(), backend);
    }

    private static List<Vector> skim(List<String> texts, Backend backend) {
        List<Map<String, Tensor>> inputs = texts.stream()
                .map(text ->
                        TunedLayers.pieceInputs(new Pieces(SLIGHT.matcher(text).replaceAll(" "))))
                .toList();
        return NETWORK.run(backend, inputs).stream()
                .map(outputs -> Vector.toward(outputs.get(0)))
                .toList();
    }
}

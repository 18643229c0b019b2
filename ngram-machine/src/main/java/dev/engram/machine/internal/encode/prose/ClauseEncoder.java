package dev.engram.machine.internal.encode.prose;

import dev.engram.index.Fact;
import dev.engram.machine.internal.layers.Batching;
import dev.engram.machine.internal.layers.Torch;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Encoder;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.networks.Sha256;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Turns English sentences into facts. It shares a call's sentences among the processors. Safe for many threads. */
public final class ClauseEncoder implements Encoder, AutoCloseable {
    /** In sentences. */
    private static final int CPU_BATCH = 32;

    private static final int GPU_BATCH = 256;

    private final Weights weights;
    private final String hash;
    private final Batching batching;

    public ClauseEncoder(byte[] weights) {
        this(weights, Torch.usesGpu() ? GPU_BATCH : CPU_BATCH);
    }

    public ClauseEncoder(byte[] weights, int batch) {
        this.weights = Weights.readOnly(weights);
        this.hash = Sha256.hex(weights);
        this.batching = new Batching(batch);
    }

    @Override
    public String encoderHash() {
        return hash;
    }

    @Override
    public List<EncodedSentences> encode(List<Narrative> narratives) {
        // A file that was saved with decomposed accents gives the same facts.
        List<List<String>> sentences = narratives.stream()
                .flatMap(narrative -> narrative.sentences().stream())
                .map(sentence -> Pieces.stretches(Normalizer.normalize(sentence, Normalizer.Form.NFC)))
                .toList();
        Iterator<Parse> stretches = batching.map(
                        sentences.stream().flatMap(List::stream).toList(), this::parse)
                .iterator();
        Iterator<List<Parse>> parses = sentences.stream()
                .map(sentence ->
                        sentence.stream().map(stretch -> stretches.next()).toList())
                .toList()
                .iterator();
        List<EncodedSentences> readings = new ArrayList<>();
        for (Narrative narrative : narratives) {
            FactWriter telling = new FactWriter(narrative.topic());
            List<List<Fact>> facts = new ArrayList<>();
            narrative.settings().forEach(setting -> facts.add(telling.next(parses.next(), setting)));
            readings.add(new EncodedSentences(facts, telling.topic()));
        }
        return readings;
    }

    private List<Parse> parse(List<String> stretches) {
        List<Pieces> all = stretches.stream().map(Pieces::new).toList();
        // Attention takes neighbours of one size together.
        List<Pieces> readable = all.stream()
                .filter(sentence -> sentence.tokens() > 0)
                .sorted(Comparator.comparingInt(Pieces::size))
                .toList();
        Map<String, Parse> parses = new HashMap<>();
        if (!readable.isEmpty()) {
            Parsing.parse(weights, readable).forEach(parse -> parses.put(parse.text(), parse));
        }
        return all.stream()
                .map(sentence -> parses.getOrDefault(sentence.text(), new Parse(sentence.text(), List.of())))
                .toList();
    }

    @Override
    public void close() {
        weights.close();
    }
}

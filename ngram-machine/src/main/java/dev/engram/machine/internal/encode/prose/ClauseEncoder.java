package dev.engram.machine.internal.encode.prose;

import dev.engram.index.Fact;
import dev.engram.machine.internal.layers.Batching;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Encoder;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Safetensors;
import dev.engram.machine.internal.networks.Sha256;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Turns English sentences into facts. It shares a call's sentences among the processors. Safe for many threads. */
public final class ClauseEncoder implements Encoder, AutoCloseable {
    private final ClauseNetwork network;
    private final String hash;
    private final Batching batching;

    public ClauseEncoder(byte[] weights) throws IOException {
        this(weights, Backend.current());
    }

    public ClauseEncoder(byte[] weights, Backend backend) throws IOException {
        this.network = new ClauseNetwork(new Safetensors(weights), backend);
        this.hash = Sha256.hex(weights);
        this.batching = Batching.on(backend);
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
        Map<String, Parse> parses = new HashMap<>();
        Parsing.parse(
                        network,
                        all.stream().filter(sentence -> sentence.tokens() > 0).toList())
                .forEach(parse -> parses.put(parse.text(), parse));
        return all.stream()
                .map(sentence -> parses.getOrDefault(sentence.text(), new Parse(sentence.text(), List.of())))
                .toList();
    }

    @Override
    public void close() {
        network.close();
    }
}

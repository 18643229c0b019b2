package dev.engram.ingest.internal;

import dev.engram.index.Document;
import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.ingest.internal.text.Section;
import dev.engram.ingest.internal.text.SentenceSplitter;
import dev.engram.ingest.internal.text.Span;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Encoder;
import dev.engram.machine.internal.model.Narrative;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Gives parts their facts and vectors. It carries the topic from one part to the next, across calls too, so one thread uses it. */
public final class PartEncoder {
    private final Encoder encoder;
    private @Nullable Symbol topic;

    public PartEncoder(Encoder encoder) {
        this.encoder = encoder;
    }

    /** One result for each part, in order. */
    public List<EncodedDocument> encode(List<Part> parts) {
        List<EncodedDocument> encoded = new ArrayList<>(parts.size());
        int start = 0;
        for (int end = 1; end <= parts.size(); end++) {
            // A part that follows another must wait for that one's topic.
            if (end == parts.size() || parts.get(end).follows()) {
                encodeTogether(parts.subList(start, end), encoded);
                start = end;
            }
        }
        return encoder.embeds() ? PassageVectors.add(encoded) : encoded;
    }

    /** The same, a section's worth at a time. If it is told to stop between two, the list is short. */
    public List<EncodedDocument> encodeUnless(BooleanSupplier stopping, List<Part> parts) {
        List<EncodedDocument> encoded = new ArrayList<>(parts.size());
        while (encoded.size() < parts.size() && (encoded.isEmpty() || !stopping.getAsBoolean())) {
            int end = encoded.size();
            for (int size = 0; end < parts.size() && size < Section.SIZE; end++) {
                size += parts.get(end).size();
            }
            encoded.addAll(encode(parts.subList(encoded.size(), end)));
        }
        return encoded;
    }

    private void encodeTogether(List<Part> parts, List<EncodedDocument> encoded) {
        List<EncodedSentences> readings = encoder.encode(
                parts.stream().map(part -> narrative(part, topic)).toList());
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            List<List<Fact>> read = readings.get(i).facts();
            Iterator<List<Fact>> facts = read.listIterator(context(part).size());
            List<Sentence> sentences = new ArrayList<>(part.sentences().size());
            for (Span span : part.sentences()) {
                List<Fact> given = span.wording().isEmpty() ? List.of() : facts.next();
                sentences.add(part.sentence(span, 0, given));
            }
            encoded.add(new EncodedDocument(part.document(), sentences, encoder.encoderHash()));
            topic = readings.get(i).topic();
        }
    }

    /** What an encoder is given of a part, after the topic that the part before it left. */
    public static Narrative narrative(Part part, @Nullable Symbol topic) {
        List<Span> read = new ArrayList<>(context(part));
        part.sentences().stream().filter(span -> !span.wording().isEmpty()).forEach(read::add);
        Document document = part.document();
        List<Setting> settings = read.stream()
                .map(span -> new Setting(
                        document.title(), span.heading(), span.attribution().speakerOr(document.speaker())))
                .toList();
        return new Narrative(read.stream().map(Span::wording).toList(), part.follows() ? topic : null, settings);
    }

    private static List<Span> context(Part part) {
        String context = part.document().context();
        return context == null || part.follows() ? List.of() : SentenceSplitter.split(context);
    }
}

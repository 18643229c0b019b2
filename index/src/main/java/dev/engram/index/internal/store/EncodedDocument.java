package dev.engram.index.internal.store;

import dev.engram.index.Document;
import dev.engram.index.internal.facts.Sentence;
import java.util.List;

/**
 * A document, or a part of one, that is ready to be stored.
 *
 * @param sentences in the text's order, without overlap; what lies between them is kept, but not searched
 * @param encoder the hash of the encoder that gave the sentences their facts
 */
public record EncodedDocument(Document document, List<Sentence> sentences, String encoder) {
    public EncodedDocument {
        sentences = List.copyOf(sentences);
        Sentence.checkPlaces(sentences, document.id(), document.text());
    }
}

package dev.engram.machine.internal.model;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Setting;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive sentences of one document.
 *
 * @param topic what a pronoun in the first sentence stands for: nothing at the start of a document, and otherwise the
 *     {@link EncodedSentences#topic()} of the part before
 * @param settings for each sentence, its document's title and speaker, and the heading above it
 */
public record Narrative(List<String> sentences, @Nullable Symbol topic, List<Setting> settings) {
    public Narrative {
        if (settings.size() != sentences.size()) {
            throw new IllegalArgumentException("A narrative needs one setting for each sentence.");
        }
    }

    /** With no title, speaker or headings. */
    public Narrative(List<String> sentences, @Nullable Symbol topic) {
        this(sentences, topic, Collections.nCopies(sentences.size(), Setting.NONE));
    }

    public static Narrative of(List<String> sentences) {
        return new Narrative(sentences, null);
    }
}

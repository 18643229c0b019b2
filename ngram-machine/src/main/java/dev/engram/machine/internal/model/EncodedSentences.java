package dev.engram.machine.internal.model;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an encoder made of a narrative.
 *
 * @param facts for each sentence, zero or more
 * @param topic what a pronoun in the next sentence would stand for
 */
public record EncodedSentences(
        List<List<Fact>> facts, @Nullable Symbol topic) {
    /** No fact for any sentence. */
    static EncodedSentences nothing(Narrative narrative) {
        return new EncodedSentences(Collections.nCopies(narrative.sentences().size(), List.of()), null);
    }

    /** With another encoder's facts for the same sentences after its own. */
    public EncodedSentences plus(EncodedSentences other) {
        List<List<Fact>> both = new ArrayList<>();
        for (int i = 0; i < facts.size(); i++) {
            both.add(Stream.concat(facts.get(i).stream(), other.facts.get(i).stream())
                    .toList());
        }
        return new EncodedSentences(both, topic == null ? other.topic : topic);
    }
}

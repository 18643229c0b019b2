package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Fact;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.PartEncoder;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Encoder;
import dev.engram.machine.internal.model.Narrative;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FactsJsonTest implements Encoder {
    private final List<Setting> heard = new ArrayList<>();

    @Override
    public String encoderHash() {
        return "listener";
    }

    @Override
    public List<EncodedSentences> encode(List<Narrative> narratives) {
        narratives.forEach(narrative -> heard.addAll(narrative.settings()));
        return narratives.stream()
                .map(narrative -> new EncodedSentences(
                        Collections.nCopies(narrative.sentences().size(), List.<Fact>of()), null))
                .toList();
    }

    @Test
    void aMessagesHeadingsReachTheEncoderAndTheQueryNodes() {
        Document message =
                new Document("a", "Sprig", "I left.\n\n## Usage\n\nIt is slow.", null, null, "Ann", List.of());
        EncodedDocument encoded = new PartEncoder(this).encode(Part.of(message)).get(0);

        assertThat(heard).containsExactly(new Setting("Sprig", null, "Ann"), new Setting("Sprig", "Usage", "Ann"));
        assertThat(FactsJson.read(FactsJson.write(encoded)).sentences())
                .extracting(Sentence::headings)
                .containsExactly(List.of(), List.of(), List.of("Usage"));
    }
}

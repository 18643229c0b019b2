package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AssemblyTest {
    private final Assembly assembly = new Assembly(key -> Optional.of(new Space("s", "model", 1)));
    private final List<Change> changes = new ArrayList<>();

    @Test
    void passesOverVersionsThatCompactionCutAndRereadsPartsAfterARestart() {
        assembly.add(part("a", 1, 0, false), 10, changes);
        assembly.add(part("a", 2, 1, true), 21, changes);
        assembly.add(part("a", 3, 0, false), 30, changes);
        assembly.add(part("a", 3, 2, true), 32, changes);
        assembly.add(part("a", 4, 0, false), 40, changes);
        assembly.add(part("a", 4, 1, false), 41, changes);

        assertThat(changes).isEmpty();
        assertThat(assembly.resumeAt(42)).isEqualTo(40);

        assembly.add(part("a", 4, 2, true), 42, changes);

        assertThat(changes).hasExactlyElementsOfTypes(Change.Part.class, Change.Part.class, Change.LastPart.class);
        assertThat(assembly.resumeAt(43)).isEqualTo(43);
    }

    @Test
    void thePartsOfTwoWritersMayAlternate() {
        assembly.add(part("a", 1, 0, false), 0, changes);
        assembly.add(part("b", 2, 0, false), 1, changes);
        assembly.add(part("a", 1, 1, true), 2, changes);
        assertThat(assembly.resumeAt(3)).isEqualTo(1);
        assembly.add(part("b", 2, 1, true), 3, changes);

        assertThat(changes).filteredOn(Change.LastPart.class::isInstance).hasSize(2);
    }

    private static FactsRecord part(String id, long version, int number, boolean last) {
        EncodedDocument contents = new EncodedDocument(Document.of(id, "text"), List.of(), "encoder");
        return new FactsRecord.Version(
                new DocumentKey("s", id, 1, 0), new Origin(version, 0, version), number, last, contents);
    }
}

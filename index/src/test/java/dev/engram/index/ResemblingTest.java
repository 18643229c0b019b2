package dev.engram.index;

import static dev.engram.index.Documents.SPACE;
import static dev.engram.index.Documents.storeWithSpace;
import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResemblingTest {
    @TempDir
    static Path folder;

    private static Store store;

    @BeforeAll
    static void fill() {
        store = storeWithSpace(folder);
        Space other = new Space("other", SPACE.model());
        store.createSpace(other, new byte[] {1, 2, 3});
        List.of(
                        "Amélie",
                        "Team Orchid",
                        "Orchid Bank",
                        "Casablanca",
                        "Monsters, Inc.",
                        "INC-1042",
                        "Rocky 2",
                        "Ted",
                        "Москва",
                        "Vanished")
                .forEach(name -> give(SPACE, name));
        give(other, "Elsewhere");
        store.apply(List.of(new Change.Delete(SPACE.name(), "Vanished", null)));
    }

    @AfterAll
    static void close() {
        store.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            amelie       | Amélie
            Monsters Inc | Monsters, Inc.
            orchid       | Orchid Bank; Team Orchid
            Casablnaca   | Casablanca
            Kasablanka   | Casablanca
            Масква       | Москва
            INC-1043     | ''
            Rocky 3      | ''
            Zed          | ''
            Vanishes     | ''
            Elsewhera    | ''
            ?            | ''
            """)
    void aNameResemblesOnlyLiveSymbolsOfItsSpaceAndNeverOtherDigits(String name, String expected) {
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.space(SPACE.name()).resembling(Symbol.of(name)).stream()
                            .map(Symbol::text)
                            .collect(Collectors.joining("; ")))
                    .isEqualTo(expected);
        }
    }

    private static void give(Space space, String name) {
        Document document = new Document(name, null, "", null, null, null, List.of(Tuple.of(name, "is", "known")));
        store.apply(List.of(new Change.Put(space, new EncodedDocument(document, List.of(), "encoder-1"))));
    }
}

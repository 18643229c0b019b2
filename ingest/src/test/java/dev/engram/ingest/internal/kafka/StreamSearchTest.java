package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Filter;
import dev.engram.index.Passage;
import dev.engram.ingest.Engram;
import dev.engram.machine.SearchOptions;
import java.util.List;
import org.junit.jupiter.api.Test;

class StreamSearchTest extends StreamFixture {
    private static final String RELEASED_ENGLISH = "0dc45233640c9daa91736440cadd5ca6ceeefd058093a0d42122ebb6ab9de0db";

    @Test
    void replicasAgreeOnPassagesAndOneUpgradeServesThemAll() {
        try (Catalog catalog = cluster.catalog()) {
            catalog.change("s", state -> state.bound("s", RELEASED_ENGLISH));
        }
        Engram first = node("first", true);
        send(
                0,
                0,
                "s/q",
                "{\"text\": \"Did you catch anything?\", \"speaker\": \"Wim\", \"thread\": \"t\", \"mood\": 1}");
        send(
                1,
                1,
                "s/a",
                "{\"text\": \"Three salmon.\", \"speaker\": \"Noor\", \"thread\": \"t\", \"metadata\": {\"kg\": 7.50}}");
        awaitAll(first);
        assertThat(first.operations().upgrade(line -> {})).isEqualTo(1);
        Engram second = node("second", false);
        awaitAll(second);

        List<Passage> hits = second.search("s", "fish", SearchOptions.DEFAULT);

        assertThat(second.operations().outdated()).isEmpty();
        assertThat(hits).isEqualTo(first.search("s", "fish", SearchOptions.DEFAULT));
        assertThat(hits)
                .filteredOn(hit -> hit.document().equals("a"))
                .singleElement()
                .satisfies(hit -> {
                    assertThat(hit.text()).isEqualTo("Wim: Did you catch anything?\nNoor: Three salmon.");
                    assertThat(hit.metadata()).hasToString("{\"kg\":7.50}");
                });
        assertThat(second.<Boolean>inspect("s", view -> view.passages().hasVectors()))
                .isTrue();
        assertThat(notices).anyMatch(notice -> notice.contains("\"mood\""));

        assertThat(second.deleteWhere("s", Filter.NONE.withSpeaker("wim"), null).deleted())
                .isEqualTo(1);
        awaitAll(first);
        assertThat(first.search("s", "fish", SearchOptions.DEFAULT))
                .extracting(Passage::text)
                .containsExactly("Noor: Three salmon.");
    }
}

package dev.engram.benchmarks.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WikiTablesTest {
    @Test
    void anAnswerMustHaveEachExpectedItemAndNoOther() {
        WikiTables.Posed posed = new WikiTables.Posed(
                "", "", List.of(WikiTables.Item.of("12,000 km", "12000.0"), WikiTables.Item.of("Café", "Café")));

        assertThat(posed.isAnsweredBy(List.of("cafe", "12000"))).isTrue();
        assertThat(posed.isAnsweredBy(List.of("12,000 km", "Café"))).isTrue();
        assertThat(posed.isAnsweredBy(List.of("12000"))).isFalse();
        assertThat(posed.isAnsweredBy(List.of("cafe", "12001"))).isFalse();
        assertThat(posed.isAnsweredBy(List.of("cafe", "12000", "bar"))).isFalse();
    }
}

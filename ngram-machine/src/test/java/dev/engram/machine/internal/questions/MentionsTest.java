package dev.engram.machine.internal.questions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Tuple;
import dev.engram.machine.internal.model.FactTable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class MentionsTest {
    private final FactTable facts = FactTable.of(List.of(
            Tuple.of("The Director", "cites", "director"),
            Tuple.of("Nativity!", "cites", "[REC] 2"),
            Tuple.of("Schindler's List", "cites", "List")));

    @Test
    void theLongestMatchWinsWhateverItsCaseOrPunctuation() {
        Mentions question = read("Is schindler’s list, or NATIVITY!, by the director?");

        assertThat(Mentions.longest(question.symbols().keySet()))
                .map(span -> question.written(span).text())
                .containsExactly("schindler’s list", "NATIVITY!", "the director");
    }

    @Test
    void onlyTheOutermostBracketsMarkAName() {
        Mentions question = read("Who cites [[REC] 2]'s ] sequel [ after 1,000 days?");

        assertThat(question.marked())
                .map(span -> question.symbols().get(span).text())
                .containsExactly("[REC] 2");
        assertThat(question.wording(question.marked()).pattern()).isEqualTo("who cites _ s sequel after 1 000 days");
        assertThat(question.quantities())
                .map(span -> question.written(span).text())
                .contains("1,000");
    }

    private Mentions read(String question) {
        return new Mentions(question, facts, UnaryOperator.identity());
    }
}

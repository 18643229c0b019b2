package dev.engram.machine.internal.encode.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.plan.domain.Query;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class TokensTest {
    @Test
    void cuttingCompoundsLeavesIdentifiersWithDigitsWhole() {
        String text = "French-language, INC-1042!";

        assertThat(Tokens.of(text, false).keys()).containsExactly("french-language", ",", "inc-1042", "!");
        assertThat(Tokens.of(text, true).keys()).containsExactly("french", "-", "language", ",", "inc-1042", "!");
    }

    @Test
    void bracketsMarkANameThatMayHoldMarksAndBrackets() {
        Query query = Query.parse("Who made [[Rec] 2!]?");
        Span name = Objects.requireNonNull(query.marked());

        assertThat(query.tokens().symbol(name).text()).isEqualTo("[Rec] 2!");
        assertThat(query.frame(name)).containsExactly("who", "made", Query.NAME);
        assertThat(Query.parse("Who made [Rec?").marked()).isNull();
    }
}

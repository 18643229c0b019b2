package dev.engram.machine.internal.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProgramFuzzTest {
    private static final List<String> SEEDS = List.of(
            "(latest \"a\" r) (before v0 \"b\") (is v1 \"c\") (say v2 \"yes\" \"ja\" \"\" \"nix\")",
            "(route \"a\" \"b\" r \"s t\") (reaches-back v0 r \"c\") (preceding \"a\" v1 r s) (check \"Is it?\")",
            "(hop \"Team \\\"A\\\" (old)\" owns) (latest-back v0 leads) (count v1)",
            "(hop \"a\" r) (filter-above v0 year \"1999\") (largest v1 year) (except v2 \"b\")",
            "(match \"Who owns billing?\") (read v0 \"Who owns billing?\") (collect \"Who is in \" v1 \"?\")");
    private static final List<String> PIECES = List.of(
            "(", ")", "\"", "\\", "~", " ", "\n", "\0", "v", "v99999999999", "-1", "\uD83D", "😀", "_", "hop", "\\u00");

    private final Random random = new Random(1);

    @Test
    void anyTextIsRefusedClearlyOrReadsBackAsItIsShown() {
        int read = 0;
        for (int i = 0; i < 30_000; i++) {
            String text = mutated(SEEDS.get(i % SEEDS.size()));
            Program program;
            try {
                program = Program.parse(text);
            } catch (InvalidInputException e) {
                assertThat(e.getMessage()).as(text).isNotBlank();
                continue;
            }
            assertThat(Program.parse(program.toString())).as(text).isEqualTo(program);
            read++;
        }
        assertThat(read).isBetween(1000, 29_000);
    }

    @Test
    void quotesAndBracketsInASymbolStayInThatSymbol() {
        for (int i = 0; i < 5000; i++) {
            Symbol symbol = Symbol.of("x" + mutated("\") (hop \"secret\" r"));
            Program program = new Program(List.of(
                    new Step.Hop(Reach.ALL, new Operand.Literal(symbol), new Link(symbol, Direction.BACKWARD))));

            assertThat(Program.parse(program.toString())).as(symbol.text()).isEqualTo(program);
        }
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> Program.parse("(".repeat(Program.MAX_CHARACTERS)))
                .isInstanceOf(InvalidInputException.class);
    }

    private String mutated(String seed) {
        StringBuilder text = new StringBuilder(seed);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            text.replace(
                    at,
                    at + random.nextInt(4),
                    random.nextInt(3) == 0 ? "" : PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }
}

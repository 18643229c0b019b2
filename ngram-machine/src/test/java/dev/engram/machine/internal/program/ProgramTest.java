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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramTest {
    private static final String AWKWARD = "av0 \"\\()\n'é";

    @Test
    void spacingDoesNotMatter() {
        assertThat(Program.parse("\n( latest-back  \"milk\" got )(hop v0 \"went to\")\t(except v1 \"Oslo\")"))
                .hasToString("(latest-back \"milk\" got) (hop v0 \"went to\") (except v1 \"Oslo\")");
    }

    @Test
    void everyKindOfStepIsPrintedAsItWasRead() {
        String text = "(hop \"a\" r) (filter-not-back v0 r \"b\") (filter-at-most v1 r v0) (smallest-back v2 r)"
                + " (intersect v3 v0) (count v4) (match \"Who \" v5 \"?\") (read v6 \"v0\") (collect \"\" v7 \" owns what?\")";

        assertThat(Program.parse(text)).hasToString(text);
    }

    @Test
    void anySymbolStaysTextThroughPrintingAndParsing() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String name = text(random, AWKWARD);
            String relation = text(random, AWKWARD);
            Link link = new Link(Symbol.of(relation), Direction.BACKWARD);
            String printed = new Program(List.of(new Step.Hop(Reach.ALL, new Operand.Literal(Symbol.of(name)), link)))
                    .toString();

            Step.Hop read = (Step.Hop) Program.parse(printed).steps().get(0);

            assertThat(((Operand.Literal) read.from()).symbol().text()).isEqualTo(name);
            assertThat(read.link().relation().text()).isEqualTo(relation);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                       | its end      | starts with "("
            hop "a" r                | character 1  | starts with "("
            (jump "a" r)             | character 2  | the functions are
            (hop Mary r)             | character 6  | in double quotes
            (hop v0 r)               | character 6  | v0 is not the result of an earlier step
            (hop "a r)               | character 6  | never closed
            (hop "a")                | character 9  | a relation is missing
            (hop "a" r s)            | character 12 | all of its arguments
            (hop "a" r               | its end      | all of its arguments
            (match who)              | character 8  | a question in double quotes
            (read "a" "who")         | character 7  | from a variable
            (hop (hop "a" r) r)      | character 6  | is missing
            """)
    void aMalformedProgramNamesThePlaceAndTheCause(String text, String place, String cause) {
        assertThatThrownBy(() -> Program.parse(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(" at " + place + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void aProgramPastALimitIsRefused() {
        assertThatThrownBy(() -> Program.parse("(hop \"a\" r)".repeat(Program.MAX_STEPS + 1)))
                .hasMessageContaining("32 steps");
        assertThatThrownBy(() -> Program.parse("(".repeat(1_000_000))).hasMessageContaining("32768 characters");
    }

    private static String text(Random random, String alphabet) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(6), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
        return text.toString();
    }
}

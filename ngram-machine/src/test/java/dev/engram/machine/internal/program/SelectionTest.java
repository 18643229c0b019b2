package dev.engram.machine.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.machine.internal.model.FactTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
    private static final String BOOKS = "(hop \"Ann\" wrote) ";

    private final FactTable facts = FactTable.of(Stream.of(
                    "Ann|wrote|Dawn",
                    "Ann|wrote|Noon",
                    "Ann|wrote|Dusk",
                    "Ann|wrote|Night",
                    "Bob|wrote|Noon",
                    "Bob|wrote|Tide",
                    "Dawn|genre|poetry",
                    "Noon|genre|crime",
                    "Dusk|genre|crime",
                    "Dawn|sold|900",
                    "Noon|sold|12,000",
                    "Dusk|sold|12000",
                    "Night|sold|unknown",
                    "Dawn|published|1999-12-31",
                    "Noon|published|3 March 2001",
                    "Dusk|published|February 2001")
            .map(line -> line.split("\\|", -1))
            .map(fields -> Tuple.of(fields[0], fields[1], fields[2]))
            .toList());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (filter v0 genre "Crime")                   | Dusk Noon
            (filter-not v0 genre "crime")               | Dawn Night
            (filter-back v0 wrote "Bob")                | Noon
            (hop "Dawn" genre) (filter v0 genre v1)     | Dawn
            (filter-above v0 sold "900")                | Dusk Noon
            (filter-at-least v0 sold "900")             | Dawn Dusk Noon
            (filter-below v0 published "2001-03-03")    | Dawn Dusk
            (filter-at-most v0 published "1999")        | Dawn
            (filter-above v0 published "2001")          | ''
            (filter-above v0 sold "many")               | ''
            (hop v0 sold) (filter-below v0 sold v1)     | Dawn
            (largest v0 sold)                           | Dusk Noon
            (smallest v0 sold)                          | Dawn
            (largest v0 published)                      | Noon
            (largest v0 genre)                          | ''
            (hop "Bob" wrote) (intersect v0 v1)         | Noon
            (hop "Bob" wrote) (except v0 v1)            | Dawn Dusk Night
            (count v0)                                  | 4
            (hop v0 genre) (count v1)                   | 2
            (hop v0 won) (count v1)                     | 0
            """)
    void eachStepKeepsWhatItShould(String steps, String expected) {
        assertThat(run(BOOKS + steps).stream()
                        .map(value -> value.symbol().text())
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void everyStepKeepsItsEvidence() {
        assertThat(evidence(BOOKS + "(smallest v0 sold) (hop v1 genre)"))
                .containsExactly("Ann wrote Dawn", "Dawn sold 900", "Dawn genre poetry");
        assertThat(evidence(BOOKS + "(hop \"Bob\" wrote) (intersect v0 v1)"))
                .containsExactly("Ann wrote Noon", "Bob wrote Noon");
        assertThat(evidence(BOOKS + "(filter v0 genre \"crime\") (count v1)"))
                .containsExactlyInAnyOrder("Ann wrote Noon", "Noon genre crime", "Ann wrote Dusk", "Dusk genre crime");
    }

    @Test
    void whatHasEndedIsNeitherCountedNorFilteredBy() {
        facts.add(new Fact(Tuple.of("Ann", "wrote", "Night"), true, 1));
        facts.add(new Fact(Tuple.of("Noon", "genre", "crime"), true, 1));

        assertThat(run(BOOKS + "(count v0)")).map(Value::symbol).containsExactly(Symbol.of("3"));
        assertThat(run(BOOKS + "(filter v0 genre \"crime\")"))
                .map(Value::symbol)
                .containsExactly(Symbol.of("Dusk"));
    }

    @Test
    void aValueThatCouldNotBeCheckedDoesNotPassADenyingFilter() {
        Executor executor = new Executor(facts, Set.of(), Order.END, Prose.NONE, new Budget(1, 10, null));

        Run run = executor.trace(Program.parse("(hop \"Dawn\" genre) (filter-not \"Noon\" genre \"crime\")"));

        assertThat(run.answers()).isEmpty();
        assertThat(run.cut()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $48,000                   | 48000
            -3.5                      | -3.5
            12 %                      | 12
            2024-01-01                | 2024
            Jan 1, 2024               | 2024
            2024-01-01T02:00:00+02:00 | 2024
            03/04/2025                |
            1,5                       |
            v2.3                      |
            """)
    void aSymbolIsAQuantityOnlyIfItCanBeReadInOneWay(String text, Double amount) {
        assertThat(Optional.ofNullable(Quantity.of(Symbol.of(text))).map(Quantity::amount))
                .isEqualTo(Optional.ofNullable(amount));
    }

    private List<Value> run(String program) {
        return new Executor(facts, Set.of(), Order.END)
                .trace(Program.parse(program))
                .answers();
    }

    private List<String> evidence(String program) {
        return run(program).get(0).grounds().stream()
                .map(ground -> ground.fact().tuple())
                .map(tuple -> tuple.subject() + " " + tuple.relation() + " " + tuple.object())
                .toList();
    }
}

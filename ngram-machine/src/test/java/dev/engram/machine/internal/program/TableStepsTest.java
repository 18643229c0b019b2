package dev.engram.machine.internal.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableName;
import dev.engram.index.internal.facts.TableRow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableStepsTest {
    private static final String SALES = """
            City|Region|Revenue|Opened|Record
            Oslo|North|$1,200|2019-03-04|3-1
            Lyon|South|300|5 May 2021|2-4
            New Bergen|North|4500|Jan 15, 2019|0-2
            Accra|South|4500|2023-11-30|1-0
            Turku|North||2020-07-01|5-3
            Quito|West|-20.5||
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (hop v0 region)                                                        | North, South, West
            (filter v0 City "oslo") (hop v1 Revenue)                               | $1,200
            (filter v0 Revenue "1200") (hop v1 City)                               | Oslo
            (filter v0 Revenue "") (hop v1 City)                                   | Turku
            (filter v0 Opened "2019") (hop v1 City)                                | Oslo, New Bergen
            (filter v0 Opened "2021-05-05") (hop v1 City)                          | Lyon
            (filter-not v0 Region "North") (hop v1 City)                           | Lyon, Accra, Quito
            (filter-with v0 City "bergen") (hop v1 City)                           | New Bergen
            (filter-without v0 City "bergen") (count v1)                           | 5
            (filter-above v0 Revenue "1200") (hop v1 City)                         | New Bergen, Accra
            (filter-at-least v0 Revenue "1.2k") (count v1)                         | 3
            (filter-below v0 Revenue "300") (hop v1 City)                          | Quito
            (filter-at-most v0 Opened "March 2019") (hop v1 City)                  | Oslo, New Bergen
            (filter-above v0 Revenue "plenty") (count v1)                          | 0
            (first v0) (hop v1 Revenue) (filter-below v0 Revenue v2) (hop v3 City) | Lyon, Quito
            (argmax v0 Revenue) (hop v1 City)                                      | New Bergen, Accra
            (argmin v0 Opened) (hop v1 City)                                       | New Bergen
            (argmax v0 Record:2) (hop v1 City)                                     | Lyon
            (argmax v0 City) (hop v1 City)                                         | ''
            (largest-sum v0 Revenue Region) (hop v1 Region)                        | North
            (smallest-sum v0 Revenue Region) (hop v1 Region)                       | West
            (filter v0 Region "South") (first v1) (hop v2 City)                    | Lyon
            (filter v0 Region "South") (last v1) (hop v2 City)                     | Accra
            (filter v0 Region "North") (previous v1) (hop v2 City)                 | Lyon, Accra
            (filter v0 Region "South") (next v1) (hop v2 City)                     | New Bergen, Turku
            (last v0) (next v1) (count v2)                                         | 0
            (filter v0 City "Lyon") (above v1) (hop v2 City)                       | Oslo
            (filter v0 City "Accra") (below v1) (hop v2 City)                      | Turku, Quito
            (filter v0 City "Paris") (last v1) (hop v2 City)                       | ''
            (filter v0 City "Oslo") (same v1 Region) (hop v2 City)                 | New Bergen, Turku
            (filter v0 City "Turku") (same v1 Revenue) (count v2)                  | 0
            (first v0) (last v0) (union v1 v2) (hop v3 City)                       | Oslo, Quito
            (argmax v0 Revenue) (filter v0 Region "South") (intersect v1 v2) (hop v3 City) | Accra
            (argmax v0 Revenue) (filter v0 Region "South") (except v1 v2) (hop v3 City)    | New Bergen
            (count v0)                                                             | 6
            (hop v0 Region) (count v1)                                             | 3
            (max v0 Revenue)                                                       | 4500
            (min v0 Revenue)                                                       | -20.5
            (max v0 Opened)                                                        | 2023-11-30
            (min v0 Opened:year)                                                   | 2019
            (sum v0 Revenue)                                                       | 10479.5
            (average v0 Revenue)                                                   | 2095.9
            (sum v0 Opened)                                                        | ''
            (filter v0 City "Paris") (average v1 Revenue)                          | ''
            (mode v0 Region)                                                       | North
            (rarest v0 Region)                                                     | West
            (first v0) (next v1) (diff v2 v1 Revenue)                              | -900
            (first v0) (argmin v0 Opened) (diff v1 v2 Opened)                      | 48
            (first v0) (last v0) (diff v1 v2 Opened)                               | ''
            """)
    void eachFunctionGivesItsValuesAndReadsBackAsItIsWritten(String steps, String answers) {
        Program program = program(steps);

        assertThat(texts(run(SALES, steps))).isEqualTo(answers);
        assertThat(Program.parse(program.toString())).isEqualTo(program);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (filter v0 City "Lyon") (hop v1 Revenue)                | 2 City, 2 Revenue
            (argmin v0 Revenue) (hop v1 City)                       | 6 Revenue, 6 City
            (filter v0 Region "South") (count v1)                   | 2 Region, 4 Region
            (filter v0 Region "North") (sum v1 Revenue)             | 1 Region, 1 Revenue, 3 Region, 3 Revenue
            (filter v0 City "Lyon") (next v1) (hop v2 Opened)       | 2 City, 3 Opened
            (filter v0 City "Lyon") (same v1 Region) (hop v2 City)  | 2 City, 2 Region, 4 Region, 4 City
            (first v0) (last v0) (diff v1 v2 Revenue)               | 1 Revenue, 6 Revenue
            (max v0 Revenue)                                        | 3 Revenue, 4 Revenue
            (mode v0 Region)                                        | 1 Region, 3 Region, 5 Region
            """)
    void theEvidenceIsTheCellsThatWereUsed(String steps, String cells) {
        assertThat(run(SALES, steps).get(0).grounds())
                .map(ground -> ground.fact().tuple())
                .map(cell -> cell.subject().text().replace("t row ", "") + " "
                        + cell.relation().text())
                .containsExactly(cells.split(", ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a|1|7/b|2|8/c|3|9/Total|6|24    ; 3
            a|1|7/b|2|8/c|3|9/Summe|6|24    ; 3
            a|1|7/b|2|8/c|3|9/|6|           ; 3
            a|1|7/b|2|8/Grand total|3|      ; 2
            a|1|/b|2|/c|3|/d|6|             ; 4
            a|1|7/b|2|8/c|3|9/Total|5|1     ; 4
            """)
    void aLastRowOfTotalsIsLeftOutButNotOneThatAddsUpByChance(String rows, String count) {
        assertThat(texts(run("Item|Sold|Kept\n" + rows.replace('/', '\n'), "(count v0)")))
                .isEqualTo(count);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (hop v0 Profit)                     | no column "Profit". It has: City, Region
            (hop-back v0 City)                  | no form with -back
            (hop v0 City) (first v1)            | v1 must hold rows
            (table "u")                         | There is no table "u".
            """)
    void aStepThatDoesNotFitSaysWhy(String steps, String cause) {
        assertThatThrownBy(() -> run(SALES, steps))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            (sum v0 Sold)                                   ; 19
            (largest v0 Sold) (hop v1 Item)                 ; Total Recall
            (filter v0 Item "b") (next v1) (hop v2 Item)    ; c
            (filter v0 Item "c") (above v1) (count v2)      ; 2
            """)
    void subtotalsAreLeftOutButNotARowThatOnlyHasTheWord(String steps, String answer) {
        String table = "Item|Sold\na|1\nb|2\nWest total|3\nc|7\nTotal Recall|9\nSubtotal|16\nGrand Total|19";

        assertThat(texts(run(table, steps))).isEqualTo(answer);
    }

    @Test
    void aDateInAnUnknownOrderDoesNotStandForItsYear() {
        assertThat(texts(run("Due\n03/04/2025\n05/02/2025", "(filter v0 Due \"03/04/2025\") (count v1)")))
                .isEqualTo("1");
        assertThatThrownBy(() -> run("Due\n2025-04-03\n2025-11-20", "(filter v0 Due \"03/04/2025\")"))
                .hasMessageContaining("year first");
    }

    @Test
    void datesInAnUnknownOrderAreComparedOnlyWithYears() {
        String table = "Due\n03/04/2025\n05/02/2025\n01/06/2024";

        assertThat(texts(run(table, "(filter-above v0 Due \"2024\") (count v1)")))
                .isEqualTo("2");
        for (String steps : List.of(
                "(argmax v0 Due)", "(min v0 Due)", "(diff v0 v0 Due)", "(filter-above v0 Due \"2025-03-20\")")) {
            assertThatThrownBy(() -> run(table, steps)).hasMessageContainingAll("\"Due\"", "03/04/2025", "--dates");
        }
    }

    private static Program program(String steps) {
        return Program.parse("(table \"t\") " + steps);
    }

    private static String texts(List<Value> values) {
        return values.stream().map(value -> value.symbol().text()).collect(Collectors.joining(", "));
    }

    private static List<Value> run(String table, String steps) {
        List<List<String>> rows =
                table.lines().map(line -> List.of(line.split("\\|", -1))).toList();
        StoredTable.Builder builder =
                new StoredTable.Builder(new TableName("t", 1, null), null, Order.START, rows.get(0));
        for (int row = 1; row < rows.size(); row++) {
            builder.add(new TableRow(1, row, rows.get(0), rows.get(row)), row);
        }
        return new Executor(new OneTable(builder.build()), Set.of(), Order.END)
                .trace(program(steps))
                .answers();
    }

    private record OneTable(StoredTable table) implements FactSource {
        @Override
        public List<StoredTable> tablesNamed(String name, Order upTo) {
            return TableName.choose(List.of(table), StoredTable::name, name);
        }

        @Override
        public boolean mentions(Symbol symbol) {
            return false;
        }

        @Override
        public boolean mayStart(Symbol start) {
            return false;
        }

        @Override
        public Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo) {
            return Map.of();
        }

        @Override
        public StoredFact latest(Symbol from, Link link, Order upTo, Symbol notTo) {
            return null;
        }

        @Override
        public List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit) {
            return List.of();
        }
    }
}

package dev.engram.machine.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.model.FactTable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A hop takes three tuples here, and the hub has the five things a to e. */
class CutListTest {
    private final FactTable facts = new FactTable();

    @BeforeEach
    void tell() {
        for (String thing : List.of("a", "b", "c", "d", "e", "gone", "taken")) {
            add("hub", "has", thing);
            add(thing, "weighs", Integer.toString(thing.charAt(0)));
            add("shop", "sells", thing);
        }
        facts.add(new Fact(Tuple.of("hub", "has", "gone"), true, 1));
        add("hub", "has", "taken");
        add("thief", "has", "taken");
        add("ann", "likes", "e");
        add("mall", "lets", "shop");
        add("mall", "lets", "stall");
        add("stall", "sells", "a");
        add("stall", "sells", "z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            (hop "hub" has) (count v0)                                    # 5          # false
            (hop "mall" lets) (hop v0 sells) (count v1)                   # 8          # false
            (hop "ann" likes) (hop-back v0 has) (hop v1 has) (count v2)   # 4          # false
            (hop "hub" has) (hop "ann" likes) (count v1)                  # 1          # false
            (hop "hub" has) (hop v0 weighs) (count v1)                    # at least 3 # true
            (hop "hub" has) (filter-above v0 weighs "99") (count v1)      # unknown    # true
            (hop "hub" has) (is v0 "a")                                   # yes        # false
            (hop "hub" has) (is v0 "e")                                   # unknown    # true
            (hop "hub" has) (is "e" v0)                                   # unknown    # true
            (hop "hub" has) (hop v0 weighs) (count v1) (is v2 "5")        # unknown    # true
            (hop "hub" has) (hop "ann" likes) (is v1 "a")                 # no         # false
            (hop "hub" has) (except v0 "a")                               # b c        # true
            (hop "hub" has) (except "e" v0)                               # ''         # true
            (hop "hub" has) (filter-not "ann" likes v0)                   # ''         # true
            (hop "hub" has) (filter-not "ann" likes "a")                  # ann        # false
            (hop "hub" has) (largest v0 weighs)                           # ''         # true
            (hop "hub" has) (intersect v0 "e") (say v1 "" "nothing")      # ''         # true
            (hop "hub" has) (reaches v0 has "hub")                        # unknown    # true
            (latest "hub" has)                                            # ''         # true
            """)
    void nothingIsConcludedFromWhatACutListLacks(String program, String answers, boolean cut) {
        Set<Link> oneOwner = Set.of(new Link(Symbol.of("has"), Direction.BACKWARD));

        Run run = new Executor(facts, oneOwner, Order.END, Prose.NONE, new Budget(1000, 3, null))
                .trace(Program.parse(program));

        assertThat(run.answers().stream()
                        .map(value -> value.symbol().text())
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .isEqualTo(answers);
        assertThat(run.cut()).isEqualTo(cut);
    }

    private void add(String subject, String relation, String object) {
        facts.add(new Fact(Tuple.of(subject, relation, object), false, 1));
    }
}

package dev.engram.machine.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.model.FactTable;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExecutorTest {
    private static final Set<Link> ONE_PLACE = Set.of(new Link(Symbol.of("went"), Direction.FORWARD));

    private final FactTable facts = new FactTable();

    @Test
    void aDroppedThingIsWhereItsCarrierWasThen() {
        tell("john went kitchen", "john got milk", "john went garden", "john got milk ends", "john went office");

        assertThat(run("(latest-back \"milk\" got) (latest v0 went)")).containsExactly("garden");
    }

    @Test
    void anEndingBoundsOnlyTheNextStep() {
        tell("john went garden", "john got milk", "john got milk ends", "john went office", "mary went garden");

        assertThat(run("(latest-back \"milk\" got) (latest v0 went) (hop-back v1 went)"))
                .containsExactly("mary");
    }

    @Test
    void anEndedFactIsNeverTheAnswer() {
        tell("john got milk", "john got apple", "john got milk ends");

        assertThat(run("(latest-back \"milk\" got)")).isEmpty();
        assertThat(run("(hop \"john\" got)")).containsExactly("apple");
    }

    @Test
    void aReplacedFactIsNeverTheAnswer() {
        tell("ann went kitchen", "bob went kitchen", "cy went kitchen", "cy went garden");

        assertThat(run("(hop-back \"kitchen\" went)")).containsExactly("bob", "ann");
        assertThat(run("(latest-back \"kitchen\" went)")).containsExactly("bob");
        assertThat(run("(hop \"cy\" went)")).containsExactly("garden");
    }

    @Test
    void endingAnOldValueLeavesTheNewOne() {
        tell("ann went kitchen", "ann went garden", "ann went kitchen ends");

        assertThat(run("(latest \"ann\" went)")).containsExactly("garden");
    }

    @Test
    void aHopDoesNotWalkBackEvenAlongARepeatedTuple() {
        tell("lily is-a swan", "greg is-a swan", "greg is-a swan");

        assertThat(run("(latest \"greg\" is-a) (latest-back v0 is-a)")).containsExactly("lily");
    }

    @Test
    void exceptRemovesAVariablesValues() {
        tell("ann got cup", "ann got pen", "bob got pen");

        assertThat(run("(hop \"ann\" got) (hop \"bob\" got) (except v0 v1)")).containsExactly("cup");
    }

    @Test
    void aHopThroughANameWithAHundredThousandFactsIsCutAndSaysSo() {
        for (int i = 0; i < 100_000; i++) {
            tell("hub has thing" + i);
        }
        tell("ann has cup");
        Run small = new Executor(facts, Set.of(), Order.END).trace(Program.parse("(hop \"ann\" has)"));
        Run large = new Executor(facts, Set.of(), Order.END).trace(Program.parse("(hop \"hub\" has)"));

        assertThat(small.answers()).hasSize(1);
        assertThat(large.answers()).hasSize(Budget.DEFAULT.fanOut());
        assertThat(small.cut()).isFalse();
        assertThat(large.cut()).isTrue();
    }

    @Test
    void aProgramPastItsDeadlineIsCutAndSaysSo() {
        tell("ann has cup");
        Run late = new Executor(facts, Set.of(), Order.END, Prose.NONE, new Budget(100, 100, Duration.ZERO))
                .trace(Program.parse("(hop \"ann\" has)"));

        assertThat(late.answers()).isEmpty();
        assertThat(late.cut()).isTrue();
    }

    @Test
    void noNeedsAFactThatSaysSo() {
        tell("ann went hall", "ann went yard", "bob went den ends");
        facts.add(new Fact(Tuple.of("cy", "went", "hall | den"), false, 1));

        assertThat(Stream.of("ann yard", "ann hall", "bob den", "bob hall", "cy den", "cy yard", "dee hall")
                        .map(pair -> pair.split(" ", -1))
                        .flatMap(pair -> run("(latest \"" + pair[0] + "\" went) (is v0 \"" + pair[1] + "\")").stream()))
                .containsExactly("yes", "no", "no", "unknown", "maybe", "no", "unknown");
    }

    @Test
    void beforeAndAfterFollowTheChangesOfAWholeChain() {
        tell(
                "ann went hall",
                "ann got cup",
                "ann went den",
                "ann got cup ends",
                "ann went roof",
                "bob went den",
                "bob got cup",
                "bob went yard");
        String places = "(latest-back \"cup\" got) (latest v0 went) ";

        assertThat(run(places + "(before v1 \"yard\")")).containsExactly("den");
        assertThat(run(places + "(before v1 \"den\")")).containsExactly("hall");
        assertThat(run(places + "(after v1 \"hall\")")).containsExactly("den");
        assertThat(run(places + "(before v1 \"hall\")")).isEmpty();
        assertThat(run(places + "(after v1 \"yard\")")).isEmpty();
        assertThat(run(places + "(before v1 \"roof\")")).isEmpty();
    }

    @Test
    void lookingBackCostsTheChangesPassedAndEndsWithItsBudget() {
        for (int i = 0; i < 5000; i++) {
            tell("ann went room" + i);
        }
        Executor near = new Executor(facts, ONE_PLACE, Order.END);
        Executor far = new Executor(facts, ONE_PLACE, Order.END, Prose.NONE, new Budget(100, 100, null));

        assertThat(near.trace(Program.parse("(latest \"ann\" went) (before v0 \"room4999\")"))
                        .answers())
                .extracting(value -> value.symbol().text())
                .containsExactly("room4998");
        assertThat(near.spent()).isLessThan(5);
        Run tooFar = far.trace(Program.parse("(latest \"ann\" went) (before v0 \"room1\") (before v1 \"room0\")"));
        assertThat(tooFar.answers()).isEmpty();
        assertThat(tooFar.cut()).isTrue();
    }

    @Test
    void repeatedHopsDecideOnlyWhatAChainShows() {
        tell("a inside b", "b inside c", "c inside d", "d inside c", "e inside c", "f inside a", "f inside a ends");

        assertThat(run("(reaches \"a\" inside \"d\")")).containsExactly("yes");
        assertThat(run("(reaches \"d\" inside \"a\")")).containsExactly("no");
        assertThat(run("(reaches-back \"d\" inside \"a\")")).containsExactly("yes");
        assertThat(run("(reaches \"a\" inside \"e\")")).containsExactly("unknown");
        assertThat(run("(reaches \"f\" inside \"b\")")).containsExactly("unknown");
    }

    @Test
    void aRouteKeepsItsOrderAndItsRepeats() {
        tell("c north d", "a east b", "e north d", "b north c");

        assertThat(run("(route \"a\" \"e\" north east)")).containsExactly("east", "north", "north", "north-back");
        assertThat(run("(route \"d\" \"b\" north) (say v0 \"north-back\" \"up\")"))
                .containsExactly("up", "up");
        assertThat(run("(route \"a\" \"e\" north)")).isEmpty();
    }

    @Test
    void stagesComeInTheProgramsOrderAndNotTheStorys() {
        tell("job shipped oslo", "job planned lima", "job tested oslo");

        assertThat(run("(preceding \"job\" \"oslo\" planned built tested shipped)"))
                .containsExactly("lima");
        assertThat(run("(preceding \"job\" \"lima\" planned built tested shipped)"))
                .isEmpty();
    }

    @Test
    void sayRewordsValuesAndTheLackOfThem() {
        tell("ann got cup", "ann got pen");

        assertThat(run("(hop \"ann\" got) (say v0 \"pen\" \"biro\" \"\" \"nothing\")"))
                .containsExactly("biro", "cup");
        assertThat(run("(hop \"bob\" got) (say v0 \"\" \"nothing\")")).containsExactly("nothing");
    }

    private void tell(String... statements) {
        for (String statement : statements) {
            String[] words = statement.split(" ", -1);
            facts.add(new Fact(Tuple.of(words[0], words[1], words[2]), words.length > 3, 1));
        }
    }

    private List<String> run(String program) {
        return new Executor(facts, ONE_PLACE, Order.END)
                .trace(Program.parse(program)).answers().stream()
                        .map(value -> value.symbol().text())
                        .toList();
    }
}

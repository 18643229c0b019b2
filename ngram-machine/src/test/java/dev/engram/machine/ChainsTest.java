package dev.engram.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.machine.internal.search.ContextBlock;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Facts that join, names that link, and questions that need several facts. */
class ChainsTest extends InEnglish {
    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            The harbour master of Port Selkie is Una Brack. = Port Selkie | harbour master | Una Brack
            Una's apprentice is Tam Oyelaran.               = Una | apprentice | Tam Oyelaran
            Una Brack, the pilot of the Gannet, was late.   = Gannet | pilot | Una Brack
            The Gannet carries salt, timber and wool.       = Gannet | carries | timber
            Tam joined the Gannet in 2019.                  = Tam | joined Gannet in | 2019
            Una Brack approved the budget.                  = Una Brack | approved | budget
            Tam accepted the offer.                         = Tam | accepted | offer
            """, quoteCharacter = '"')
    void aFactHasBareNamesAtItsEnds(String sentence, String fact) {
        assertThat(clauses(Setting.NONE, sentence)).contains(fact);
        assertThat(facts(Setting.NONE, sentence)).noneMatch(Fact::ends);
    }

    @Test
    void aChainOfFactsRunsNoReaderAndTakesWhatHoldsAtEachHop() {
        tellAboutTheHarbour();
        String question = "Where does the manager of the captain of the Gannet live?";
        assertThat(answers(question)).containsExactly("Kelby");
        long before = write(null, "The Gannet was painted blue.");
        tell("The captain of the Gannet is now Rafe Dunmore.", "Olwen Pryce has moved to Marsk.");

        Reply reply = ask(question, AskOptions.DEFAULT);

        assertThat(reply.answers()).map(Answer::text).containsExactly("Marsk");
        assertThat(reply.parts()).map(QuestionPart::words).containsExactly("captain _", "manager _", "live _");
        assertThat(reply.steps()).hasSize(3).allMatch(step -> step.step().startsWith("(follow"));
        assertThat(reply.answers().get(0).evidence())
                .map(Evidence::sentence)
                .containsExactly(
                        "The captain of the Gannet is now Rafe Dunmore.",
                        "Rafe Dunmore reports to Olwen Pryce.",
                        "Olwen Pryce has moved to Marsk.");
        assertThat(run(reply.program())).map(Answer::text).containsExactly("Marsk");
        assertThat(ask(question, AskOptions.DEFAULT.withUpTo(Order.endOf(before)))
                        .answers())
                .map(Answer::text)
                .containsExactly("Kelby");
    }

    @Test
    void aChainWithAMissingOrEndedLinkHasNoAnswer() {
        tellAboutTheHarbour();

        assertThat(answers("Where was the manager of the captain of the Gannet born?"))
                .isEmpty();
        assertThat(answers("Where does the captain of the Gannet live?")).isEmpty();
        write(null, "Una Brack no longer reports to Hew Tallis.");
        assertThat(answers("Where does the manager of the captain of the Gannet live?"))
                .isEmpty();
    }

    @Test
    void followGoesByMeaningAndByWay() {
        tell("Una Brack is married to Col Ferris.", "Una Brack was born in Kelby.", "Tam reports to Una Brack.");

        assertThat(run("(follow \"Una Brack\" spouse)")).map(Answer::text).containsExactly("Col Ferris");
        assertThat(run("(follow \"Una Brack\" \"died in\")")).isEmpty();
        assertThat(run("(follow \"Una Brack\" \"reports to\")")).isEmpty();
        assertThat(run("(follow-back \"Una Brack\" \"reports to\")"))
                .map(Answer::text)
                .containsExactly("Tam");
    }

    @Test
    void oneQuestionCrossesGivenFactsAndProse() {
        put(
                new Document("given", null, "", 1L, null, null, List.of(Tuple.of("Gannet", "ownedBy", "Selkie Lines"))),
                List.of());
        tell("Selkie Lines is based in Kelby.", "Tern Freight is based in Marsk.");

        assertThat(answers("Where is the owner of Gannet based?")).containsExactly("Kelby");
    }

    @Test
    void aStatedNameLinksWithItsEvidenceUntilItsSentenceIsDeleted() {
        long naming = write(null, "Marguerite Oakes, known as Daisy, joined in 2019.");
        write(null, "Daisy runs the chandlery.");
        String question = "What does Marguerite Oakes run?";

        assertThat(ask(question, AskOptions.DEFAULT).answers().get(0).evidence())
                .map(Evidence::sentence)
                .containsExactly("Daisy runs the chandlery.", "Marguerite Oakes, known as Daisy, joined in 2019.");
        delete("d" + naming);
        assertThat(answers(question)).isEmpty();
    }

    @Test
    void aChangeUnderANewNameReplacesWhatHeldUnderTheOld() {
        tell(
                "Una leads Project Skua.",
                "Project Skua was renamed to Project Petrel.",
                "Rafe now leads Project Petrel.");

        assertThat(answers("Who leads Project Skua?")).containsExactly("Rafe");
    }

    @Test
    void aFirstNameLinksOnlyWhileOnePersonHasIt() {
        tell("The captain of the Gannet is Una Brack.", "Una lives in Kelby.");
        String program = "(follow \"Una Brack\" \"lives in\")";

        assertThat(run(program)).map(Answer::text).containsExactly("Kelby");
        tell("Una Sorley is the cook of the Tern.", "Una Sorley lives in Marsk.");
        assertThat(run(program)).isEmpty();
    }

    @Test
    void twoThingsAreCompared() {
        tell(
                "Una joined the crew in 2019.",
                "Rafe joined the crew in 2016.",
                "Una speaks Norwegian.",
                "Rafe speaks Norwegian.",
                "Tam does not speak Norwegian.",
                "The Gannet has 40 berths.",
                "The Tern has 12 berths.");

        Map.of(
                        "Who joined the crew first, Una or Rafe?", "Rafe",
                        "Did Una join the crew earlier than Rafe?", "no",
                        "Which has more berths, the Tern or the Gannet?", "the Gannet",
                        "Do Una and Rafe both speak Norwegian?", "yes",
                        "Do Una and Tam both speak Norwegian?", "no",
                        "Which language do Una and Rafe both speak?", "Norwegian")
                .forEach((question, answer) -> {
                    Reply reply = ask(question, AskOptions.DEFAULT);
                    assertThat(reply.answers()).as(question).map(Answer::text).containsExactly(answer);
                    assertThat(run(reply.program())).isEqualTo(reply.answers());
                });
        assertThat(answers("Who joined the crew first, Una or Tam?")).isEmpty();
        assertThat(answers("Do Una and Hew both speak Norwegian?")).isEmpty();
    }

    @Test
    void aChainDoesNotPassOverANameOrAWordThatNarrowsTheQuestion() {
        tellAboutTheHarbour();
        write(null, "The captain of the Gannet is now Rafe Dunmore.");

        assertThat(answers("Who did the first captain of the Gannet report to?"))
                .doesNotContain("Olwen Pryce");
        assertThat(answers("Who did the captain of the Gannet report to in 1950?"))
                .isEmpty();
    }

    @Test
    void anInnerPhraseThatNoFactHasIsRead() {
        tell("Nobody but Una Brack ever gets to steer the Gannet through the narrows.", "Una Brack lives in Kelby.");

        Reply reply = ask("Where does the person who steers the Gannet live?", AskOptions.DEFAULT.withMinConfidence(0));

        assertThat(reply.answers()).map(Answer::text).containsExactly("Kelby");
        assertThat(run(reply.program(), 0)).map(Answer::text).containsExactly("Kelby");
    }

    @Test
    void yesOrNoMayNeedTwoFacts() {
        tellAboutTheHarbour();

        assertThat(answers("Does the manager of Una Brack live in Kelby?")).containsExactly("yes");
        assertThat(answers("Does the manager of Rafe Dunmore live in Kelby?")).containsExactly("no");
    }

    @Test
    void aContextGoesOnToAPassageThatSharesNoWordWithTheQuestion() {
        write(null, "The Gannet was designed by Isolde Marwick.");
        write(null, "Isolde Marwick grew up in Tarbert.");
        IntStream.range(0, 30).forEach(i -> write(null, "The designer of pier " + i + " had a home town far away."));

        try (Snapshot snapshot = store.snapshot()) {
            assertThat(ContextBlock.gather(
                                    snapshot.space("s").passages(),
                                    "What is the home town of the Gannet's designer?",
                                    Order.END,
                                    300)
                            .text())
                    .contains("designed by Isolde Marwick", "Tarbert");
        }
    }

    private void tellAboutTheHarbour() {
        tell(
                "The captain of the Gannet is Una Brack.",
                "Una Brack reports to Hew Tallis.",
                "Rafe Dunmore reports to Olwen Pryce.",
                "Hew Tallis lives in Kelby.",
                "Olwen Pryce lives in Strand.");
    }
}

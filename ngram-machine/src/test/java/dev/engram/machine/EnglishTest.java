package dev.engram.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Narrative;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shipped model, through a real store. */
class EnglishTest extends InEnglish {

    @Test
    void theFileIsAtMostFortyMegabytes() {
        assertThat(MODEL.bytes().length).isLessThanOrEqualTo(40_000_000);
    }

    @Test
    void aSentenceGivesSeveralFactsWithSymbolsOfSeveralWords() {
        assertThat(clauses(Setting.NONE, "Marta Lindqvist founded the company and sold it to Norse Marine."))
                .contains("Marta Lindqvist | founded | company")
                .hasSizeGreaterThan(1);
    }

    @Test
    void theEndOfAVeryLongSentenceGivesFactsToo() {
        assertThat(clauses(
                        Setting.NONE,
                        "The rain fell on the roof all through the night; ".repeat(20) + "Ines lives in Porto."))
                .contains("Ines | lives in | Porto");
    }

    @Test
    void pronounsResolveThroughTheSentenceBeforeTheTitleAndTheSpeaker() {
        assertThat(clauses(Setting.NONE, "Ines bought a boat.", "She lives in Porto."))
                .contains("Ines | lives in | Porto");
        assertThat(clauses(new Setting("Heron Bridge", null, null), "It opened in 1931."))
                .contains("Heron Bridge | opened in | 1931");
        assertThat(clauses(new Setting(null, null, "Ravi"), "I work at Veltra."))
                .containsExactly("Ravi | work at | Veltra");
    }

    @Test
    void whatIsDeniedOrSupposedBeginsNoFact() {
        for (String sentence : List.of(
                "Team Atlas does not own billing.",
                "Team Atlas might take over billing.",
                "Should Team Atlas own billing?")) {
            assertThat(facts(Setting.NONE, sentence)).as(sentence).noneMatch(fact -> !fact.ends());
        }
        write(null, "Team Atlas does not own billing.");
        write(null, "Team Fjord might take over billing.");
        assertThat(answers("Who owns billing?")).isEmpty();
    }

    @Test
    void aSentenceGivesTheSameFactsInAnyBatch() {
        List<String> sentences = List.of(
                "The ferry leaves at noon.",
                "Nobody knew that the old lighthouse, built in 1874, had been sold.",
                "ok");
        List<EncodedSentences> together = MODEL.encode(sentences.stream()
                .map(sentence -> Narrative.of(List.of(sentence)))
                .toList());
        for (int i = 0; i < sentences.size(); i++) {
            assertThat(together.get(i).facts().get(0)).isEqualTo(facts(Setting.NONE, sentences.get(i)));
        }
    }

    @Test
    void oddTextIsNoError() {
        for (String text :
                List.of("x".repeat(5000), "word ".repeat(3000), "…", "😀 😀", "東京は日本の首都です。", "\u0301", "a\u0000b")) {
            write(null, text);
            assertThat(ask(text.substring(0, Math.min(text.length(), 4000)), AskOptions.DEFAULT)
                            .answers())
                    .isEmpty();
        }
    }

    @Test
    void aNewerSentenceReplacesAnAnswerAndAsOfGivesTheOldOne() {
        long before = write(null, "Team Orchid owns billing.");
        write(null, "Team Fjord owns search.");
        write(null, "Team Atlas took over billing.");

        assertThat(answers("who owns BILLING")).containsExactly("Team Atlas");
        assertThat(answers("Who owns search?")).containsExactly("Team Fjord");
        assertThat(answers("What does Team Orchid own?")).isEmpty();
        assertThat(ask("Who owns billing?", AskOptions.DEFAULT.withUpTo(Order.endOf(before)))
                        .answers())
                .map(Answer::text)
                .containsExactly("Team Orchid");
    }

    @Test
    void amongManyOfItsKindASentenceChangesOnlyWhatItNames() {
        for (int i = 0; i < 24; i++) {
            write(null, "The harbour master inspected pier " + (i + 1) + ".");
        }
        tell("The harbour master of Skarvik is Ada Lund.", "Its harbour master is Ben Okoro.");
        assertThat(answers("Who is the harbour master of Skarvik?")).containsExactly("Ada Lund");

        write(null, "The new harbour master of Skarvik is Cleo Marsh.");
        assertThat(answers("Who is the harbour master of Skarvik?")).containsExactly("Cleo Marsh");
    }

    @Test
    void aSentenceThatDoesNotNameAReplacedAnswerDoesNotBringItBack() {
        tell(
                "Angela Merkel is a citizen of Germany.",
                "Angela Merkel is a citizen of Peru.",
                "Angela Merkel spoke at the Bundestag in Berlin.");

        assertThat(run("(follow \"Angela Merkel\" \"citizen of\")"))
                .map(Answer::text)
                .containsExactly("Peru");
    }

    @Test
    void anEndedFactIsNoAnswerAtAnyConfidence() {
        write("Ravi", "I work at Veltra.");
        assertThat(answers("Where does Ravi work?")).containsExactly("Veltra");

        write("Ravi", "I no longer work at Veltra.");
        for (String answerer : List.of("facts", "reader")) {
            Reply reply = ask(
                    "Where does Ravi work?",
                    AskOptions.DEFAULT.withMinConfidence(0).withAnswerer(answerer));
            assertThat(reply.answers()).as(answerer).map(Answer::text).doesNotContain("Veltra");
        }
    }

    @Test
    void aSentenceThatEndsAnAnswerDoesNotGiveItAgain() {
        write(null, "Dana is monitoring the queue.");
        write(null, "Omar relieved Dana and is monitoring the queue.");

        assertThat(answers("What is Dana monitoring?")).isEmpty();
        assertThat(answers("Who is monitoring the queue?")).containsExactly("Omar");
    }

    @Test
    void anIdentifierLinksOnlyExactly() {
        write(null, "INC-4821 is assigned to Dana.");
        write(null, "Ticket 7731 is assigned to Omar.");

        assertThat(answers("Who is INC-4821 assigned to?")).containsExactly("Dana");
        for (String question : List.of("Who is INC-4822 assigned to?", "Who is ticket 7732 assigned to?")) {
            assertThat(answers(question)).isEmpty();
        }
    }

    @Test
    void aNewerSentenceThatGaveNoFactMarksTheAnswer() {
        write(null, "The launch is on Tuesday.");
        assertThat(ask("When is the launch?", AskOptions.DEFAULT)
                        .answers()
                        .get(0)
                        .possiblyOutdated())
                .isFalse();

        write(null, "Should we move the launch?");
        Reply reply = ask("When is the launch?", AskOptions.DEFAULT);
        assertThat(reply.answers()).singleElement().matches(Answer::possiblyOutdated);
        assertThat(reply.passages()).map(Passage::sentence).containsExactly("Should we move the launch?");
    }

    @Test
    void runningAnAnswersProgramGivesThatAnswer() {
        write(null, "Aino Salo designed \"Heron\".");
        for (String answerer : List.of("facts", "reader")) {
            Reply asked = ask(
                    answerer.equals("facts") ? "Who designed \"Heron\"?" : "Which architect designed \"Heron\"?",
                    AskOptions.DEFAULT.withAnswerer(answerer));
            assertThat(asked.answers()).map(Answer::text).containsExactly("Aino Salo");
            assertThat(asked.program().contains("(read ")).isEqualTo(answerer.equals("reader"));
            try (Snapshot snapshot = store.snapshot()) {
                assertThat(MODEL.run(snapshot.space("s"), asked.program(), AskOptions.DEFAULT)
                                .answers())
                        .isEqualTo(asked.answers());
            }
        }
    }

    @Test
    void twoFactsAreJoinedAcrossDocumentsWithEvidenceForEach() {
        tellAboutServices();
        Reply reply = ask("Who manages the team that owns billing?", AskOptions.DEFAULT);

        assertThat(reply.answers()).map(Answer::text).containsExactly("Dana Ruiz");
        assertThat(reply.answers().get(0).evidence())
                .map(Evidence::sentence)
                .containsExactly("Team Orchid owns billing.", "Dana Ruiz manages Team Orchid.");

        try (Snapshot snapshot = store.snapshot()) {
            // A reply is also no surer than that its program is the right one.
            assertThat(MODEL.run(snapshot.space("s"), reply.program(), AskOptions.DEFAULT)
                            .answers())
                    .usingRecursiveFieldByFieldElementComparatorIgnoringFields("confidence")
                    .isEqualTo(reply.answers());
        }
    }

    @Test
    void listsAndCountsFollowWhatStillHolds() {
        tellAboutServices();

        assertThat(answers("Which services run in Oslo?")).containsExactlyInAnyOrder("Billing", "Search", "checkout");
        assertThat(answers("How many services does Orchid own?")).containsExactly("2");
        write(null, "Team Orchid no longer owns search.");
        assertThat(answers("How many services does Orchid own?")).containsExactly("1");
        write(null, "Team Atlas took over billing.");
        assertThat(answers("Which teams own billing?")).containsExactly("Team Atlas");
    }

    @Test
    void aStatedNumberIsNotCountedAndFindingNothingIsNotZero() {
        tellAboutServices();
        write(null, "Team Birch has twelve engineers.");

        assertThat(answers("How many engineers does Team Birch have?")).containsExactly("twelve");
        assertThat(answers("How many services run in Quito?")).isEmpty();
    }

    @Test
    void givenTriplesAreJoinedByTheMeaningOfTheirRelations() {
        List<Tuple> facts = List.of(
                Tuple.of("Heron", "builtBy", "Salo Yards"),
                Tuple.of("Heron", "homePort", "Turku"),
                Tuple.of("Salo Yards", "org:founder", "Aino Salo"),
                Tuple.of("Salo Yards", "headquarters", "Rauma"));
        put(new Document("given", null, "", 1L, null, null, facts), List.of());

        assertThat(answers("Who founded the company that built Heron?")).containsExactly("Aino Salo");
        assertThat(ask("Who founded the company that built Heron?", AskOptions.DEFAULT.withAnswerer("reader"))
                        .answers())
                .isEmpty();
    }

    @Test
    void givenFactsAreListedWholeByAHop() {
        List<Tuple> facts = IntStream.range(0, 20)
                .mapToObj(i -> Tuple.of("Team Atlas", "owns", "service-" + i))
                .toList();
        put(new Document("given", null, "", 1L, null, null, facts), List.of());

        Reply reply = ask("What does Team Atlas own?", AskOptions.DEFAULT);
        assertThat(reply.program()).isEqualTo("(hop \"Team Atlas\" owns)");
        assertThat(reply.answers()).hasSize(20);
    }

    @Test
    void theLatestSentenceThatBearsOnAQuestionSaysYesOrNo() {
        long before = write(null, "Team Orchid owns billing.");
        write(null, "Team Fjord owns search.");
        assertThat(answers("Does Orchid own billing?")).containsExactly("yes");

        write(null, "Team Atlas took over billing.");
        write(null, "Team Orchid might take over billing again.");
        Answer no = ask("Does Orchid still own billing?", AskOptions.DEFAULT)
                .answers()
                .get(0);
        assertThat(no.text()).isEqualTo("no");
        assertThat(no.evidence()).map(Evidence::sentence).containsExactly("Team Atlas took over billing.");
        assertThat(answers("Is billing owned by Team Atlas?")).containsExactly("yes");
        assertThat(answers("Does Fjord still own search?")).containsExactly("yes");
        assertThat(answers("Did Orchid ever own billing?")).containsExactly("yes");
        assertThat(ask("Does Orchid own billing?", AskOptions.DEFAULT.withUpTo(Order.endOf(before)))
                        .answers())
                .map(Answer::text)
                .containsExactly("yes");
    }

    @Test
    void aDenialOrAnEndingSaysNoAndANegativeQuestionTurnsThatRound() {
        write(null, "The mirror does not support IPv6.");
        write("Ravi", "I work at Veltra.");
        assertThat(answers("Does the mirror support IPv6?")).containsExactly("no");
        assertThat(answers("Has Ravi left Veltra?")).containsExactly("no");

        write("Ravi", "I no longer work at Veltra.");
        assertThat(answers("Does Ravi work at Veltra?")).containsExactly("no");
        assertThat(answers("Has Ravi left Veltra?")).containsExactly("yes");
    }

    @Test
    void aNewerSentenceThatNamesWhatWasRuledOutMarksTheNo() {
        write(null, "Ravi lives in Leeds.");
        assertThat(ask("Does Ravi live in York?", AskOptions.DEFAULT).answers())
                .singleElement()
                .matches(answer -> answer.text().equals("no") && !answer.possiblyOutdated());

        write(null, "Ravi might move to York.");
        assertThat(ask("Does Ravi live in York?", AskOptions.DEFAULT).answers())
                .singleElement()
                .matches(answer -> answer.text().equals("no") && answer.possiblyOutdated());
    }

    @Test
    void havingNoFactIsNotNo() {
        write(null, "Ines speaks Polish.");
        write(null, "INC-4821 is assigned to Dana.");

        for (String question : List.of(
                "Does Ines speak Danish?",
                "Does Omar speak Polish?",
                "Is Ines married?",
                "Is INC-4822 assigned to Dana?",
                "Is INC-4822 assigned to Omar?")) {
            assertThat(answers(question)).as(question).isEmpty();
        }
        assertThat(run("(check \"Is the moon full?\")")).map(Answer::text).containsExactly("unknown");
    }

    @Test
    void aChoiceOrAPoliteQuestionGetsWordsAndNotYesOrNo() {
        write(null, "The launch is on Tuesday.");

        for (String question : List.of("Is the launch on Tuesday or Friday?", "Do you know when the launch is?")) {
            assertThat(ask(question, AskOptions.DEFAULT.withMinConfidence(0)).answers())
                    .as(question)
                    .map(Answer::text)
                    .singleElement()
                    .asString()
                    .contains("Tuesday");
        }
    }

    @Test
    void beforeAndAfterGiveTheNeighboursInAnAnswersHistory() {
        tellWhoOwnedBilling();

        assertThat(answers("Who owned billing before Fjord?")).containsExactly("Team Atlas");
        assertThat(answers("Who owned billing before Atlas took over?")).containsExactly("Team Orchid");
        assertThat(answers("Who owned billing after Orchid?")).containsExactly("Team Atlas");
        assertThat(answers("Who owned billing previously?")).containsExactly("Team Atlas");
        for (String question : List.of(
                "Who owned billing before Orchid?",
                "Who owned billing after Fjord?",
                "Who owned billing before Heron?")) {
            assertThat(answers(question)).as(question).isEmpty();
        }
    }

    @Test
    void aSentenceThatSaysWhatCameBeforeNeedsNoHistory() {
        write(null, "Before Atlas, Team Orchid owned billing.");

        assertThat(answers("Who owned billing before Atlas?")).containsExactly("Team Orchid");

        write(null, "Deploying takes ten minutes.");
        write(null, "You must run the linter before deploying.");
        assertThat(answers("What must I run before deploying?")).containsExactly("the linter");
    }

    @Test
    void theProgramsOfYesOrNoAndOfBeforeGiveTheirAnswersAgain() {
        tellWhoOwnedBilling();

        Reply whether = ask("Does Atlas still own billing?", AskOptions.DEFAULT);
        assertThat(whether.program()).isEqualTo("(check \"Does Atlas still own billing?\")");
        assertThat(run(whether.program())).isEqualTo(whether.answers());

        Reply before = ask("Who owned billing before Fjord?", AskOptions.DEFAULT);
        assertThat(before.program()).endsWith("(before v1 \"Fjord\")");
        assertThat(before.answers().get(0).evidence())
                .map(Evidence::sentence)
                .containsExactly("Team Atlas took over billing.", "Billing is now owned by Team Fjord.");
        assertThat(run(before.program())).isEqualTo(before.answers());
    }

    private void tellWhoOwnedBilling() {
        List.of(
                        "Team Orchid owns billing.",
                        "Billing had an outage on Monday.",
                        "Team Atlas took over billing.",
                        "Billing is now owned by Team Fjord.")
                .forEach(sentence -> write(null, sentence));
    }

    private void tellAboutServices() {
        List.of(
                        "Team Orchid owns billing.",
                        "Team Orchid also owns search.",
                        "Team Atlas owns checkout.",
                        "Dana Ruiz manages Team Orchid.",
                        "Lee Chen manages Team Atlas.",
                        "Billing runs in Oslo.",
                        "Search and checkout run in Oslo.",
                        "Payroll runs in Bergen.")
                .forEach(sentence -> write(null, sentence));
    }
}

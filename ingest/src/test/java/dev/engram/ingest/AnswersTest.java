package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.index.Times;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default model's answers over prose, from documents as users write them. */
class AnswersTest {
    private static final Model MODEL = Model.load("english");

    @TempDir
    Path folder;

    private Engram engram;
    private int written;

    @BeforeEach
    void open() {
        engram = Engram.openOrCreate(folder.resolve("store"), MODEL);
    }

    @AfterEach
    void close() {
        engram.close();
    }

    @Test
    void whatWasNeverToldOfAKnownNameGetsNoAnswer() {
        say("2025-01-06", null, "Greta Holm runs the pottery. She is based in Hull.");

        assertThat(answers("Where is Greta Holm based?")).containsExactly("Hull");
        for (String question : List.of(
                "Where was Greta Holm born?",
                "Who founded the pottery?",
                "Who is Greta Holm married to?",
                "Is Greta Holm rich?")) {
            assertThat(answers(question)).as(question).isEmpty();
        }
    }

    @Test
    void aQuestionAboutMeOrTheUserFollowsWhatThatSpeakerSaidLater() {
        for (String speaker : new String[] {null, "u_4417"}) {
            String space = Space.ofUser(String.valueOf(speaker));
            engram.write(
                    space,
                    List.of(
                            Document.of("a", "I live in Hull.").withSpeaker(speaker),
                            Document.of("b", "I moved to Derby.").withSpeaker(speaker)));
            assertThat(Asking.answers(engram, space, "Where do I live?")).containsExactly("Derby");
        }
        engram.write(
                "user-u_5f4417", List.of(Document.of("c", "I live in Madrid.").withSpeaker("Ana")));
        assertThat(Asking.answers(engram, "user-u_5f4417", "Where do I live?")).containsExactly("Derby");
        assertThat(Asking.answers(engram, "user-u_5f4417", "Where does the user live?"))
                .containsExactly("Derby");
    }

    @Test
    void aFactInTheQuestionsOwnWordsSettlesItWithoutReadingUntilSomethingChanges() {
        say("2025-01-06", null, "Greta Holm runs the pottery.");
        Reply settled = engram.ask("s", "Who runs the pottery?", AskOptions.DEFAULT);

        say("2025-03-03", null, "Ivo Brandt has taken over the pottery.");
        Reply changed = engram.ask("s", "Who runs the pottery?", AskOptions.DEFAULT);

        assertThat(settled.program()).isEqualTo("(match \"Who runs the pottery?\")");
        assertThat(settled.answers()).map(Answer::text).containsExactly("Greta Holm");
        assertThat(changed.program()).contains("(read ");
        assertThat(changed.answers()).map(Answer::text).containsExactly("Ivo Brandt");
    }

    @Test
    void aFactThatItsSentenceDoesNotAffirmSettlesNothing() {
        say("2025-01-06", null, "It is not true that Greta Holm runs the pottery.");

        assertThat(answers("Who runs the pottery?")).isEmpty();
    }

    @Test
    void aRelativesFactIsNotTheSpeakers() {
        say("2025-01-06", "Bo", "I live in Hull.");
        say("2025-01-07", "Bo", "My aunt lives in Derby.");

        assertThat(answers("Where does Bo live?")).containsExactly("Hull");
        assertThat(answers("Where does Bo's aunt live?")).containsExactly("Derby");
        assertThat(answers("Does Bo live in Hull?")).containsExactly("yes");
    }

    @Test
    void youIsTheOtherSpeakerAndAReplyIsReadWithItsQuestion() {
        say("2025-01-06T10:00:00Z", "Ada", "So you bought a kayak! Which town do you paddle from?");
        say("2025-01-06T10:01:00Z", "Bo", "Whitby, mostly.");

        assertThat(answers("What did Bo buy?")).singleElement().asString().endsWith("kayak");
        assertThat(answers("What did Ada buy?")).isEmpty();
        assertThat(answers("Which town does Bo paddle from?")).containsExactly("Whitby");
    }

    @Test
    void aSecondValueAddsWhereThereIsRoomAndElseReplaces() {
        say("2025-01-06", "Bo", "I speak Welsh. My address is 4 Mill Lane.");
        say("2025-02-06", "Bo", "I speak Czech.");
        say("2025-03-06", "Bo", "My address is 9 Dock Road.");

        assertThat(ask("What language does Bo speak?", AskOptions.DEFAULT))
                .map(answer -> answer.text() + " " + answer.evidence().get(0).time())
                .containsExactlyInAnyOrder("Welsh 2025-01-06T00:00:00Z", "Czech 2025-02-06T00:00:00Z");
        assertThat(answers("Does Bo speak Welsh?")).containsExactly("yes");
        assertThat(answers("What is Bo's address?")).containsExactly("9 Dock Road");
    }

    @Test
    void whenIsAnsweredWithTheDateThatWasMeant() {
        say("2025-01-15", "Bo", "I sold the canoe yesterday.");
        say("2025-02-15", "Bo", "I passed my driving test two years ago.");
        say("2025-03-15", "Bo", "My birthday is on 12 August.");

        assertThat(answers("When did Bo sell the canoe?")).containsExactly("14 January 2025");
        assertThat(answers("When did Bo pass the driving test?")).containsExactly("2023");
        assertThat(answers("When is Bo's birthday?")).containsExactly("12 August");
    }

    @Test
    void statedDatesOrderTheFactsAndAQuestionsPeriodBoundsThem() {
        say("2025-09-01", null, "In July 2024, Bo became the treasurer of the guild.");
        say("2025-09-02", null, "In February 2022, Ada became the treasurer of the guild.");

        assertThat(answers("Who is the treasurer of the guild?")).containsExactly("Bo");
        assertThat(answers("Who was the treasurer of the guild in 2023?")).containsExactly("Ada");
        assertThat(answers("Who was the treasurer of the guild in 2020?")).isEmpty();
    }

    @Test
    void anotherYearIsNoYes() {
        say("2025-09-01", null, "The guild was founded in 1957.");

        assertThat(answers("Was the guild founded in 1957?")).containsExactly("yes");
        assertThat(answers("Was the guild founded in 1975?")).doesNotContain("yes");
    }

    @Test
    void whatIsSaidOfTomorrowReplacesNothingUntilThen() {
        say("2025-01-06", null, "Ada runs the night shift.");
        say("2025-02-03T09:00:00Z", null, "Bo takes over the night shift tomorrow.");
        AskOptions thatDay = AskOptions.DEFAULT.withAsOf(Instant.parse("2025-02-03T18:00:00Z"));

        assertThat(ask("Who runs the night shift?", thatDay)).map(Answer::text).containsExactly("Ada");
        assertThat(ask("Who takes over the night shift tomorrow?", thatDay))
                .map(Answer::text)
                .containsExactly("Bo");
        assertThat(answers("Who runs the night shift?")).containsExactly("Bo");
    }

    @Test
    void aProhibitionAPlanAndAnOpenBoxAreNoYes() throws IOException {
        say("2025-01-06", "Bo", "I'm thinking of buying a van.");
        ingest(
                "# Studio\n\n## Forbidden\n\n- Eating at the wheels.\n\n## Opening up\n\n- [x] The kiln is inspected.\n- [ ] The alarm is tested.\n");

        assertThat(answers("Is the kiln inspected?")).containsExactly("yes");
        for (String question : List.of("Does Bo have a van?", "Can I eat at the wheels?", "Is the alarm tested?")) {
            assertThat(answers(question)).as(question).doesNotContain("yes");
        }
    }

    @Test
    void howAndWhyGetTheStepsOrTheSentence() throws IOException {
        String reason = "The studio closes in August because the kiln makes it too hot.";
        ingest(
                "# Studio\n\n" + reason
                        + "\n\n## Reclaiming clay\n\n1. Soak the scraps overnight.\n2. Spread them on plaster.\n3. Wedge the clay.\n");

        assertThat(answers("Why does the studio close in August?")).containsExactly(reason);
        assertThat(answers("How do I reclaim clay?"))
                .containsExactly("1. Soak the scraps overnight. 2. Spread them on plaster. 3. Wedge the clay.");
    }

    @Test
    void aLongListIsReadToItsEnd() {
        List<String> names = List.of("Ada Bo Cleo Dov Elin Femi Gus Hana Ivo Jun Kai Lena Milo Noor Otto".split(" "));
        names.forEach(name -> say("2025-01-06", null, name + " plays chess."));

        assertThat(answers("Who plays chess?")).containsExactlyInAnyOrderElementsOf(names);
    }

    private void say(String time, String speaker, String text) {
        engram.write(
                "s",
                List.of(Document.of("d" + written++, text)
                        .withTime(Times.micros(Times.parse(time)))
                        .withSpeaker(speaker)));
    }

    private void ingest(String markdown) throws IOException {
        engram.ingest(
                "s",
                List.of(Source.of(Files.writeString(folder.resolve("studio.md"), markdown))),
                false,
                Assertions::fail);
    }

    private List<Answer> ask(String question, AskOptions options) {
        return engram.ask("s", question, options).answers();
    }

    private List<String> answers(String question) {
        return Asking.answers(engram, "s", question);
    }
}

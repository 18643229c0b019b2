package dev.engram.training.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.InvalidInputException;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Evidence;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Narrative;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped model, on names that bAbI does not have. */
class StoriesTest {
    private static final Model MODEL = Model.load("stories");

    private static final List<String> STORY = List.of(
            "Zoë went to the cellar.",
            "Zoë got the lantern.",
            "Then she journeyed to the attic.",
            "She dropped the lantern.",
            "Afterwards she went back to the porch.",
            "Mice are afraid of wolves.",
            "Pip is a mouse.",
            "Ada is a heron.",
            "Ada is blue.",
            "Rex is a heron.");

    private final Told told = new Told(MODEL, STORY);

    @AfterAll
    static void close() {
        MODEL.close();
    }

    @Test
    void answersThroughEndingsPronounsAliasesAndThreeHops() {
        assertThat(told.answers("Where is the lantern?")).containsExactly("attic");
        assertThat(told.answers("where is ZOE\u0308")).containsExactly("porch");
        assertThat(told.answers("What is Pip afraid of?")).containsExactly("wolf");
        assertThat(told.answers("What color is Rex?")).containsExactly("blue");
    }

    @Test
    void itDecidesCountsListsAndLooksBack() {
        assertThat(told.answers("Is Zoë in the porch?")).containsExactly("yes");
        assertThat(told.answers("Is Zoë in the attic?")).containsExactly("no");
        assertThat(told.answers("Where was the lantern before the attic?")).containsExactly("cellar");
        assertThat(told.answers("What is Zoë carrying?")).containsExactly("nothing");

        Told more = new Told(
                MODEL,
                "Ivo and Uma went to the barn.",
                "Then they moved to the mill.",
                "Ivo got the rope.",
                "Uma took the saw.",
                "Uma gave the saw to Ivo.",
                "Kai is either in the barn or the shed.",
                "The barn is north of the mill.",
                "The shed is east of the barn.");
        assertThat(more.answers("Where is Uma?")).containsExactly("mill");
        assertThat(more.answers("How many objects is Ivo carrying?")).containsExactly("two");
        assertThat(more.answers("What is Ivo carrying?")).containsExactly("saw", "rope");
        assertThat(more.answers("What did Uma give to Ivo?")).containsExactly("saw");
        assertThat(more.answers("Is Kai in the shed?")).containsExactly("maybe");
        assertThat(more.answers("How do you go from the shed to the mill?")).containsExactly("w", "s");
    }

    @Test
    void anAnswerShowsItsEvidenceAndAProgramThatGivesItAgain() {
        Reply asked = MODEL.ask(told, "Where is the lantern?", AskOptions.DEFAULT);
        Reply run = MODEL.run(told, asked.program(), AskOptions.DEFAULT);

        assertThat(asked.answers().get(0).evidence())
                .containsExactly(
                        new Evidence(
                                "story",
                                STORY.get(3),
                                0,
                                0,
                                List.of("Zoë", "grabbed", "lantern"),
                                true,
                                null,
                                Instant.EPOCH,
                                null),
                        new Evidence(
                                "story",
                                STORY.get(2),
                                0,
                                0,
                                List.of("Zoë", "went", "attic"),
                                false,
                                null,
                                Instant.EPOCH,
                                null));
        assertThat(run.answers().get(0).evidence())
                .isEqualTo(asked.answers().get(0).evidence());
    }

    @Test
    void aProgramMayNameASymbolInEitherOfItsForms() {
        for (String form : List.of("mice", "mouse")) {
            assertThat(MODEL.run(told, "(hop \"" + form + "\" are-afraid-of)", AskOptions.DEFAULT)
                            .answers())
                    .extracting(Answer::text)
                    .containsExactly("wolf");
        }
    }

    @Test
    void itLearnedThatAPersonHasOnePlace() {
        assertThat(MODEL.run(told, "(hop-back \"cellar\" went)", AskOptions.DEFAULT)
                        .answers())
                .isEmpty();
        assertThat(MODEL.run(told, "(hop-back \"porch\" went)", AskOptions.DEFAULT)
                        .answers())
                .extracting(Answer::text)
                .containsExactly("Zoë");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Where is Bob?",
                "Where is Pip?",
                "Where is the attic?",
                "What is Zoë afraid of?",
                "Where was Zoë born?",
                "Where is Zoë's mother?",
                "Who is Zoë?",
                "How old is Zoë?",
                "What color is the lantern?",
                "What is the capital of France?",
                "Is Bob in the attic?",
                "Is Zoë near the attic?",
                "What is Bob carrying?",
                "How many objects is Bob carrying?",
                "Zoë",
                "???"
            })
    void anUnknownNameOrAnUnrelatedQuestionGetsNoAnswer(String question) {
        Reply reply = MODEL.ask(told, question, AskOptions.DEFAULT);

        assertThat(reply.answers()).isEmpty();
        assertThat(reply.program()).isNull();
    }

    @Test
    void noMinimumConfidenceGivesTheBestGuess() {
        Reply reply = MODEL.ask(told, "Where was Zoë born?", AskOptions.DEFAULT.withMinConfidence(0));

        assertThat(reply.answers()).isNotEmpty().allMatch(answer -> answer.confidence() < 0.5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ann never went to the kitchen.",
                "Ann did not go to the kitchen.",
                "Ann looked at the kitchen.",
                "Ann is not a mouse.",
                "The quarterly report is due on the first Monday of the month.",
                "Then she went to the kitchen.",
                "..."
            })
    void aSentenceThatItCannotReadGivesNoFact(String sentence) {
        assertThat(read(List.of(sentence)).facts()).containsExactly(List.of());
    }

    @Test
    void aSentencesFactsDoNotDependOnItsBatchOrItsThread() {
        List<Narrative> crowd = new ArrayList<>();
        IntStream.range(0, 300).forEach(i -> crowd.add(Narrative.of(List.of("word ".repeat(i % 80)))));
        crowd.add(150, Narrative.of(STORY));
        EncodedSentences alone = read(STORY);

        assertThat(alone.facts()).allMatch(facts -> facts.size() == 1);
        assertThat(IntStream.range(0, 4)
                        .parallel()
                        .mapToObj(i -> MODEL.encode(crowd).get(150)))
                .containsOnly(alone);
    }

    @Test
    void aDocumentInPartsGivesTheFactsOfTheWhole() {
        EncodedSentences first = read(STORY.subList(0, 3));
        EncodedSentences second = MODEL.encode(List.of(new Narrative(STORY.subList(3, 5), first.topic())))
                .get(0);

        assertThat(second.facts()).isEqualTo(read(STORY).facts().subList(3, 5));
    }

    @Test
    void aCutListSaysSo() {
        Reply reply = MODEL.run(told, "(hop-back \"heron\" is-a)", AskOptions.DEFAULT.withLimit(1));

        assertThat(reply.answers()).extracting(Answer::text).containsExactly("Rex");
        assertThat(reply.truncated()).isTrue();
    }

    @Test
    void aRelationThatNeitherModelNorStoreHasGivesNothing() {
        assertThat(MODEL.run(told, "(hop \"Zoë\" flew)", AskOptions.DEFAULT).answers())
                .isEmpty();
    }

    @Test
    void anEmptyOrHugeQuestionAndAnUnknownAnswererAreRefused() {
        assertThatThrownBy(() -> told.answers(" ")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> told.answers("a".repeat(5000))).hasMessageContaining("4096");
        assertThatThrownBy(() -> MODEL.ask(told, "Where is Zoë?", AskOptions.DEFAULT.withAnswerer("oracle")))
                .hasMessageContaining("programmer");
    }

    private static EncodedSentences read(List<String> sentences) {
        return MODEL.encode(List.of(Narrative.of(sentences))).get(0);
    }
}

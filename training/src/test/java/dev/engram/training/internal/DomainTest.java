package dev.engram.training.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.EngramException;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import dev.engram.machine.TrainingSettings;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.ScreenedSpace;
import dev.engram.training.Trained;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DomainTest {
    private static final Guild GUILD = new Guild(40, 1);
    private static final List<String> PROGRESS = new ArrayList<>();
    private static final List<Narrative> UNSEEN = List.of(
            Guild.titled(
                    "Copper Forge",
                    "Copper Forge is a workshop founded by Ines Marlow.",
                    "It employs Omar Reyes, Tess Vidal, Hugo Brandt.",
                    "It was once visited by Paul Sorel."),
            Narrative.of(List.of("Ines Marlow lives in Tarvis.", "She retired in 1987.")),
            Guild.document(new Setting(null, null, "Omar Reyes"), "these days i use the lathe a lot"),
            Narrative.of(List.of("Tarvis has elected Nora Quill as warden.")),
            Narrative.of(List.of("Tarvis has elected Emil Sand as warden.")));

    private static Trained trained;
    private static Model model;
    private static Told space;

    @BeforeAll
    static void train() {
        List<Example> pairs = new ArrayList<>(GUILD.pairs);
        for (int i = 0; i < 3; i++) {
            pairs.add(new Example(
                    "Who founded [Nowhere Mill]?", GUILD.pairs.get(0).answers(), List.of()));
            pairs.add(new Example(GUILD.pairs.get(0).question(), List.of("Nobody Known"), List.of()));
            pairs.add(new Example("Who founded [Lost Mill]?", List.of(), List.of()));
        }
        trained = Trainer.trainOnDocuments(pairs, GUILD.documents, null, TrainingSettings.DEFAULT, PROGRESS::add);
        model = trained.model();
        space = Told.documents(model, UNSEEN);
    }

    @AfterAll
    static void close() {
        model.close();
    }

    @Test
    void scoresItselfOnHeldOutPairsAndSaysWhyOthersWereOfNoUse() {
        Trained.Domain domain = Objects.requireNonNull(trained.domain());

        assertThat(domain.heldOutHitsAtOne()).isGreaterThan(0.85);
        assertThat(domain.taught() - domain.usable()).isBetween(3, 9);
        assertThat(String.join("\n", PROGRESS))
                .contains("no answer occurs in the documents", "names nothing that occurs");
    }

    @Test
    void answersInBothDirectionsAboutNewNamesWhateverTheirCaseAndBrackets() {
        assertThat(space.answers("Who founded [Copper Forge]?")).containsExactly("Ines Marlow");
        assertThat(space.answers("who founded copper forge")).containsExactly("Ines Marlow");
        assertThat(space.answers("Which workshop was founded by INES MARLOW?")).containsExactly("Copper Forge");
    }

    @Test
    void aSubjectCanBeASpanAPronounOrTheSpeaker() {
        assertThat(space.answers("Where does Ines Marlow live?")).containsExactly("Tarvis");
        assertThat(space.answers("When did Ines Marlow retire?")).containsExactly("1987");
        assertThat(space.answers("What tool does Omar Reyes use?")).containsExactly("lathe");
    }

    @Test
    void aLaterFactReplacesAnEarlierOneWhereThePairsShowedThat() {
        assertThat(space.answers("Who is warden of Tarvis?")).containsExactly("Emil Sand");
    }

    @Test
    void aListIsCompleteRankedAndReproducedByItsProgram() {
        Reply asked = model.ask(space, "Who works at Copper Forge?", AskOptions.DEFAULT);
        Reply run = model.run(space, Objects.requireNonNull(asked.program()), AskOptions.DEFAULT);

        assertThat(asked.answers())
                .isSortedAccordingTo(
                        Comparator.comparingDouble(Answer::confidence).reversed())
                .allSatisfy(answer ->
                        assertThat(answer.evidence().get(0).sentence()).startsWith("It employs"))
                .extracting(Answer::text)
                .containsExactlyInAnyOrder("Omar Reyes", "Tess Vidal", "Hugo Brandt");
        assertThat(run.answers().stream().map(Answer::text))
                .containsExactlyElementsOf(
                        asked.answers().stream().map(Answer::text).toList());
    }

    @Test
    void unknownNamesAndUntaughtQuestionsGetNoAnswer() {
        assertThat(space.answers("Who founded Silver Forge?")).isEmpty();
        assertThat(space.answers("Who sold Copper Forge?")).isEmpty();
        assertThat(space.answers("[]")).isEmpty();
        assertThat(space.answers("Who founded " + "very ".repeat(100) + "Copper Forge?"))
                .isEmpty();
    }

    @Test
    void aScreenKeepsOneRelationsFactsOutOfSearches() {
        List<StoredFact> all = firstFound(space);
        Symbol hidden = all.get(0).tuple().relation();

        assertThat(firstFound(ScreenedSpace.hiding(Set.of(hidden), false, space)))
                .isEqualTo(all.stream()
                        .filter(fact -> !fact.tuple().relation().equals(hidden))
                        .toList());
    }

    @Test
    void factsDoNotDependOnTheBatch() {
        List<Narrative> documents = new ArrayList<>(new Guild(20, 2).documents);
        documents.add(Narrative.of(List.of("", "x".repeat(50_000), "Ann Lee lives in Oslo, ".repeat(500))));

        assertThat(model.encode(documents))
                .containsExactlyElementsOf(documents.stream()
                        .map(document -> model.encode(List.of(document)).get(0))
                        .toList());
    }

    @Test
    void aSeedRepeatsExactlyAndTheParentsSkillIsKept() {
        Guild small = new Guild(12, 3);
        List<Example> pairs = small.pairs.stream()
                .filter(pair -> pair.question().contains("found"))
                .toList();
        try (Model parent = Model.load("stories");
                Model first = teach(pairs, small.documents, parent);
                Model second = teach(pairs, small.documents, parent)) {
            Told both = Told.documents(
                    first, List.of(small.documents.get(0), Narrative.of(List.of("Mary went to the garden."))));

            assertThat(first.hash()).isEqualTo(second.hash());
            assertThat(first.encoderHash()).isNotEqualTo(parent.encoderHash());
            assertThat(both.answers("Where is Mary?")).containsExactly("garden");
            assertThat(both.answers(pairs.get(0).question()))
                    .isEqualTo(pairs.get(0).answers());
        }
    }

    @Test
    void refusesASecondDomainNoDocumentsAndPairsThatTheDocumentsDoNotBearOut() {
        assertThatThrownBy(() -> teach(GUILD.pairs, GUILD.documents, model)).hasMessageContaining("a domain already");
        assertThatThrownBy(() -> teach(GUILD.pairs, List.of(), null)).hasMessageContaining("nothing to read");
        assertThatThrownBy(() -> teach(GUILD.pairs, UNSEEN, null))
                .isInstanceOf(EngramException.class)
                .hasMessageStartingWith("Nothing was learned");
    }

    private static List<StoredFact> firstFound(SpaceView view) {
        return view.passages().excerpts(null).get(0).facts();
    }

    private static Model teach(List<Example> pairs, List<Narrative> documents, @Nullable Model from) {
        return Trainer.trainOnDocuments(pairs, documents, from, TrainingSettings.DEFAULT, line -> {})
                .model();
    }
}

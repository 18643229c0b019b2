package dev.engram.training.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.EngramException;
import dev.engram.index.Tuple;
import dev.engram.machine.Model;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.Trained;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whole training runs, on small generated domains. */
class TrainerTest {
    private static final TrainingSettings QUICK = new TrainingSettings(1, true, true, 1, 150, 400);
    private static final TrainingSettings HASTY = new TrainingSettings(1, true, true, 1, 10, 10);
    private static final List<String> PEOPLE = List.of("Ann", "Bob", "Cy", "Dee", "Eve");
    private static final List<String> TEAMS = List.of("Atlas", "Birch", "Comet", "Delta");
    private static final List<String> CITIES = List.of("Oslo", "Lima", "New York", "Rome", "Cape Town");

    @Test
    void learnsTwoHopsThePassiveVoiceAndLongNamesFromAnswersAlone() {
        Trained trained = Trainer.train(examples(500, TrainerTest::office), null, QUICK, line -> {});

        try (Model model = trained.model()) {
            Told told = new Told(
                    model,
                    "Ines was hired by Zenith.",
                    "Zenith moved to Quito.",
                    "Zenith hired Omar Haddad.",
                    "San Diego now hosts Zenith.",
                    "Ines joined Yonder.",
                    "Ines praised Zenith.",
                    "Yonder moved to Accra.");
            assertThat(trained.heldOutAccuracy()).isEqualTo(1);
            assertThat(told.answers("Where does Omar Haddad work?")).containsExactly("San Diego");
            assertThat(told.answers("Which city is Ines in?")).containsExactly("Accra");
        }
    }

    @Test
    void adaptingKeepsWhatWasKnownAndLearnsListsOverIt() {
        try (Model stories = Model.load("stories");
                Model adapted = Trainer.train(examples(300, TrainerTest::rooms), stories, QUICK, line -> {})
                        .model()) {
            Told told = new Told(
                    adapted,
                    "Ines strolled into the cellar.",
                    "Omar went to the cellar.",
                    "Uma journeyed to the cellar.",
                    "Omar strolled into the attic.",
                    "Omar took the lamp there.");

            assertThat(told.answers("Who is in the cellar?")).containsExactly("Uma", "Ines");
            assertThat(told.answers("Where is the lamp?")).containsExactly("attic");
            assertThat(adapted.provenance().parent()).isEqualTo(stories.hash());
        }
    }

    @Test
    void learnsThatTwoSymbolsAreOneWhateverTheirSpelling() {
        try (Model model = Trainer.train(examples(300, TrainerTest::colours), null, QUICK, line -> {})
                .model()) {
            assertThat(new Told(model, "Ines wears rouge.", "Omar wears vert.").answers("What does Ines wear?"))
                    .containsExactly("red");
        }
    }

    @Test
    void aSeedRepeatsExactly() {
        List<Example> examples = examples(100, TrainerTest::rooms);
        TrainingSettings brief = new TrainingSettings(5, true, true, 0, 60, 30);

        assertThat(hash(examples, brief)).isEqualTo(hash(examples, brief));
    }

    @Test
    void aStuckRunRestartsAndThenSaysThatNothingWasLearned() {
        List<Example> hopeless = examples(
                40, random -> new Example("Why?", List.of("because" + random.nextInt()), List.of("Ann met Bob.")));
        List<String> progress = new ArrayList<>();

        assertThatThrownBy(() -> Trainer.train(hopeless, null, HASTY, progress::add))
                .isInstanceOf(EngramException.class)
                .hasMessageStartingWith("Nothing was learned");
        assertThat(progress).anyMatch(line -> line.contains("restart 1 of 1"));
    }

    @Test
    void tooFewExamplesOrNoStoriesAreRefused() {
        Example bare = new Example("Where is Ann?", List.of("Oslo"), List.of());

        assertThatThrownBy(() -> Trainer.train(List.of(bare), null, HASTY, line -> {}))
                .hasMessageContaining("at least 10");
        assertThatThrownBy(() -> Trainer.train(examples(20, random -> bare), null, HASTY, line -> {}))
                .hasMessageContaining("nothing to read");
    }

    /** The replays are so short that luck decides between them, and with this seed the first is the better. */
    @Test
    void aSecondReplayThatIsWorseIsNotKept() {
        List<String> progress = new ArrayList<>();

        Trained trained = Trainer.train(
                examples(100, TrainerTest::membership),
                null,
                new TrainingSettings(11, true, true, 1, 10, 3),
                progress::add);
        trained.model().close();

        assertThat(progress)
                .filteredOn(line -> line.endsWith("replaying afresh"))
                .allSatisfy(line -> assertThat(trained.heldOutAccuracy())
                        .isGreaterThanOrEqualTo(Double.parseDouble(line.replaceAll("[^\\d.]", "")) / 100));
    }

    @Test
    void pairsThatHaveNoAnswersTeachNothing() {
        List<Example> unanswered = examples(60, TrainerTest::office).stream()
                .map(pair -> new Example(pair.question(), List.of(), pair.story()))
                .toList();

        assertThatThrownBy(() -> Trainer.train(unanswered, null, HASTY, line -> {}))
                .isInstanceOf(EngramException.class)
                .hasMessageStartingWith("Nothing was learned");
    }

    @Test
    void theDecomposerIsNotTaughtFromQuestionsOfSeveralNames() {
        List<Tuple> triples = new ArrayList<>();
        List<Example> pairs = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            for (String person : List.of("Person" + i, "Person" + (i + 1))) {
                triples.add(Tuple.of("Mill" + i, "employs", person));
            }
            triples.add(Tuple.of("Person" + i, "lives_in", "Town" + i));
            pairs.add(
                    new Example("Who is of [Mill" + i + "] and in [Town" + i + "]?", List.of("Person" + i), List.of()));
        }

        assertThatThrownBy(() ->
                        Trainer.trainOnTriples(pairs, triples, List.of(Trainer.DECOMPOSER), null, HASTY, line -> {}))
                .isInstanceOf(EngramException.class)
                .hasMessageContaining("about one name");
    }

    private static String hash(List<Example> examples, TrainingSettings settings) {
        try (Model model = Trainer.train(examples, null, settings, line -> {}).model()) {
            return model.hash();
        }
    }

    private static Example office(Random random) {
        List<String> story = new ArrayList<>();
        Map<String, String> belongs = new HashMap<>();
        String asked = any(PEOPLE, random);
        while (story.size() < 6 || !belongs.containsKey(belongs.get(asked))) {
            String person = random.nextInt(3) == 0 ? asked : any(PEOPLE, random);
            String team = any(TEAMS, random);
            String city = any(CITIES, random);
            int kind = random.nextInt(6);
            story.add(List.of(
                            person + " joined " + team,
                            person + " was hired by " + team,
                            team + " hired " + person,
                            team + " moved to " + city,
                            city + " now hosts " + team,
                            person + " praised " + team)
                    .get(kind));
            if (kind < 5) {
                belongs.put(kind < 3 ? person : team, kind < 3 ? team : city);
            }
        }
        String question = random.nextBoolean() ? "Where does " + asked + " work?" : "Which city is " + asked + " in?";
        return new Example(question, List.of(belongs.get(belongs.get(asked))), story);
    }

    private static Example rooms(Random random) {
        List<String> rooms = List.of("hall", "den", "yard");
        List<String> story = new ArrayList<>();
        Map<String, String> places = new HashMap<>();
        for (int i = 0; i < 6; i++) {
            String person = any(PEOPLE, random);
            places.put(person, any(rooms, random));
            story.add(person + (random.nextBoolean() ? " went to the " : " strolled into the ") + places.get(person));
        }
        String room = any(rooms, random);
        return new Example(
                "Who is in the " + room + "?",
                PEOPLE.stream()
                        .filter(person -> room.equals(places.get(person)))
                        .toList(),
                story);
    }

    private static Example membership(Random random) {
        String person = any(PEOPLE, random);
        String team = any(TEAMS, random);
        String asked = any(TEAMS, random);
        return new Example(
                "Is " + person + " in " + asked + "?",
                List.of(asked.equals(team) ? "yes" : "no"),
                List.of(random.nextBoolean() ? person + " joined " + team : team + " took on " + person));
    }

    private static Example colours(Random random) {
        List<String> written = List.of("rouge", "vert", "bleu");
        List<String> answered = List.of("red", "green", "blue");
        int[] worn = random.ints(PEOPLE.size(), 0, written.size()).toArray();
        int asked = random.nextInt(PEOPLE.size());
        return new Example(
                "What does " + PEOPLE.get(asked) + " wear?",
                List.of(answered.get(worn[asked])),
                PEOPLE.stream()
                        .map(person -> person + " wears " + written.get(worn[PEOPLE.indexOf(person)]))
                        .toList());
    }

    private static List<Example> examples(int count, Function<Random, Example> generator) {
        Random random = new Random(11);
        return Stream.generate(() -> generator.apply(random)).limit(count).toList();
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}

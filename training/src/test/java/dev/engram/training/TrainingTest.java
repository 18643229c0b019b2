package dev.engram.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.Tuple;
import dev.engram.ingest.Source;
import dev.engram.machine.Model;
import dev.engram.machine.TrainingSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingTest {
    private static final String DOCUMENTS = "Learning from documents";
    private static final String STORIES = "Learning from 18 questions";

    @Test
    void aDomainIsLearnedFromTitledDocumentsAndAnswersThroughTheStore() {
        Trained trained = new Training(TrainingSettings.DEFAULT, null, null)
                .run(List.of(pumps(0)), List.of(), problem -> {}, line -> {});

        try (Model model = trained.model()) {
            assertThat(Evaluation.DEFAULT.score(model, List.of(pumps(100))).accuracy())
                    .isGreaterThan(0.9);
        }
    }

    @Test
    void pairsWithoutAnAnswerTeachThatSuchASentenceGivesNoneAlsoOfOtherNames() {
        List<String> people =
                List.of("Ada", "Bram", "Cleo", "Dov", "Edda", "Finn", "Gita", "Hugo", "Iris", "Jon", "Kai");
        List<Document> documents = people.stream()
                .map(name -> Document.of(name, name + " is based in Hull."))
                .toList();
        QuestionFile pairs = new QuestionFile(
                people.subList(0, 10).stream()
                        .map(name -> new Question(
                                "Where does " + name + " live?", List.of(), null, documents.size(), null, null))
                        .toList(),
                documents);
        QuestionFile unseen = new QuestionFile(
                List.of(
                        new Question("Where does Kai live?", List.of(), null, 2, null, null),
                        new Question("Where is Kai based?", List.of("Hull"), null, 2, null, null),
                        new Question("Where does Lene live?", List.of("Ely"), null, 2, null, null)),
                List.of(documents.get(10), Document.of("Lene", "Lene lives in Ely.")));
        try (Model english = Model.load("english")) {
            Trained trained = new Training(TrainingSettings.DEFAULT, english, null)
                    .run(List.of(pairs), List.of(), problem -> {}, line -> {});
            try (Model model = trained.model()) {
                assertThat(Evaluation.DEFAULT.score(english, List.of(unseen)).answered())
                        .isEqualTo(1);
                assertThat(Evaluation.DEFAULT.score(model, List.of(unseen)).accuracy())
                        .isEqualTo(1);
                assertThat(trained.heldOutAccuracy()).isEqualTo(1);
            }
        }
    }

    @Test
    void theDataPicksTheLearnerUnlessOneIsNamed() {
        List<Question> changing = IntStream.range(0, 20)
                .mapToObj(i -> new Question("Who services P-1?", List.of("crew-" + i), null, i + 1, null, null))
                .toList();
        QuestionFile stories = QuestionFile.of(IntStream.range(0, 20)
                .mapToObj(i -> Question.about(List.of("Ann met Bob."), "Who met Bob?", List.of("Ann")))
                .toList());

        assertThat(firstNote(pumps(0), null)).startsWith(DOCUMENTS);
        assertThat(firstNote(pumps(0), "programmer")).startsWith(STORIES);
        assertThat(firstNote(stories, null)).startsWith(STORIES);
        assertThat(firstNote(new QuestionFile(changing, pumps(0).documents()), null))
                .startsWith(STORIES);
        Document triple = new Document("t", null, "", null, null, null, List.of(Tuple.of("P-1", "by", "crew-1")));
        assertThat(firstNote(new QuestionFile(changing, List.of(triple)), null)).startsWith("Learning from 1 triples");
        assertThatThrownBy(() -> firstNote(pumps(0), "decomposer")).hasMessageContaining("needs some triples");
        assertThatThrownBy(() -> firstNote(stories, "domain")).hasMessageContaining("a story of their own");
    }

    /** Stops training as soon as it says what it learns from. */
    private static String firstNote(QuestionFile file, @Nullable String answerer) {
        try {
            new Training(TrainingSettings.DEFAULT, null, answerer)
                    .run(List.of(file), List.of(), problem -> {}, line -> {
                        throw new CancellationException(line);
                    });
            return "";
        } catch (CancellationException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static QuestionFile pumps(int first) {
        List<Document> documents = new ArrayList<>();
        List<Question> questions = new ArrayList<>();
        for (int i = first; i < first + 20; i++) {
            String text = "It was installed by crew-" + (i + 50) + ". It is serviced by crew-" + i + " every week.";
            documents.add(new Document("pump-" + i, "P-" + i, text, null, null, null, List.of()));
            questions.add(new Question("Who services P-" + i + "?", List.of("crew-" + i), null, 20, null, null));
        }
        return new QuestionFile(questions, documents);
    }

    @Test
    void teachingThatIsCutOffGoesOnToTheSameModel(@TempDir Path folder) throws IOException {
        Path table = Files.writeString(
                folder.resolve("parts.csv"),
                IntStream.range(0, 16)
                        .mapToObj(i -> "part" + (char) ('a' + i) + "," + (10 + 7 * i) + ",bin" + (char) ('z' - i))
                        .collect(Collectors.joining("\n", "Part,Weight,Bin\n", "\n")));
        QuestionFile pairs = QuestionFile.of(IntStream.range(0, 16)
                .mapToObj(i -> new Question(
                        "Where is part" + (char) ('a' + i) + " kept?",
                        List.of("bin" + (char) ('z' - i)),
                        null,
                        0,
                        null,
                        null))
                .toList());
        BiFunction<Path, Consumer<String>, Trained> teach =
                (checkpoints, progress) -> new Training(TrainingSettings.DEFAULT, null, null, checkpoints)
                        .run(List.of(pairs), List.of(Source.of(table)), problem -> {}, progress);
        List<String> progress = new CopyOnWriteArrayList<>();
        Path checkpoints = folder.resolve("checkpoints");

        assertThatThrownBy(() -> teach.apply(checkpoints, line -> {
                    if (line.contains("epoch 3 of")) {
                        throw new CancellationException();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        Trained resumed = teach.apply(checkpoints, progress::add);

        try (Model model = resumed.model();
                Model unbroken = teach.apply(null, line -> {}).model()) {
            assertThat(progress).anyMatch(line -> line.contains("going on after epoch 3"));
            assertThat(model.hash()).isEqualTo(unbroken.hash());
            assertThat(resumed.heldOutAccuracy()).isEqualTo(1);
        }
    }
}

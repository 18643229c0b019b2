package dev.engram.training;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Source;
import dev.engram.ingest.internal.Part;
import dev.engram.machine.Model;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.internal.Examples;
import dev.engram.training.internal.History;
import dev.engram.training.internal.Trainer;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.HeldOut;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Teaches a model from question files, with the learner that suits them.
 *
 * @param from a model to adapt
 * @param answerer a name that {@code engram train --answerer} takes, or null to let the data choose
 * @param checkpoints a folder in which teaching over tables keeps its progress, and goes on from it
 */
public record Training(
        TrainingSettings settings,
        @Nullable Model from,
        @Nullable String answerer,
        @Nullable Path checkpoints) {
    /** Those that can be taught. */
    public static final List<String> ANSWERERS = Trainer.ANSWERERS;

    /** With fewer pairs that have answers, a model that is adapted learns only from those that have none. */
    private static final int FEWEST_ANSWERED = 6;

    /** Without checkpoints. */
    public Training(TrainingSettings settings, @Nullable Model from, @Nullable String answerer) {
        this(settings, from, answerer, null);
    }

    public Training {
        if (answerer != null && !Trainer.ANSWERERS.contains(answerer)) {
            throw new InvalidInputException("There is no answerer \"" + answerer + "\" to teach. Choose from: "
                    + String.join(", ", Trainer.ANSWERERS) + ".");
        }
    }

    /**
     * Questions that name tables, or whose documents are only tables, teach the answerer for those.
     * Questions whose answers mostly stand in given triples teach the programmer and the decomposer over those, and other
     * questions about documents teach a domain. The learner for stories takes over if a question has a story, if the files
     * show the answers of sentences changing from one moment to another, or if the model to adapt was taught from stories. Questions without answers teach when to give none.
     *
     * @param documents what the questions without a story are about
     * @param progress receives a line at each stage
     */
    public Trained run(
            List<QuestionFile> files, List<Source> documents, IngestListener listener, Consumer<String> progress) {
        List<Question> questions =
                files.stream().flatMap(file -> file.questions().stream()).toList();
        long answered = questions.stream()
                .filter(question -> !question.answers().isEmpty())
                .count();
        if (answered == questions.size() || questions.stream().anyMatch(question -> question.story() != null)) {
            return answering(files, documents, listener, progress);
        }
        Trainer.checkEnough(questions.size());
        Set<Question> heldOut = Set.copyOf(heldOut(questions));
        Trained first = from != null && answerer == null && answered < FEWEST_ANSWERED
                ? new Trained(Model.read(from.bytes(), "to adapt"), 0, 0, null)
                : answering(files, documents, listener, progress);
        try (Model model = first.model()) {
            progress.accept(
                    "Learning when to give no answer, from " + (questions.size() - answered) + " pairs that have none");
            AbstentionLearner learner = new AbstentionLearner(model, files, documents, heldOut);
            double accuracy = learner.accuracy(heldOut, learner.without(heldOut));
            // A correction must hold, so those that were held out for the score are learned too.
            return new Trained(
                    Trainer.abstaining(model, learner.without(Set.of())), heldOut.size(), accuracy, first.domain());
        }
    }

    /** Those of some questions that training scores on. */
    List<Question> heldOut(List<Question> questions) {
        return HeldOut.scored(questions, new Random(settings.seed()));
    }

    private Trained answering(
            List<QuestionFile> files, List<Source> documents, IngestListener listener, Consumer<String> progress) {
        List<Part> shared = Examples.read(documents, listener);
        List<Question> questions =
                files.stream().flatMap(file -> file.questions().stream()).toList();
        boolean stories = questions.stream().anyMatch(question -> question.story() != null);
        if (stories && answerer != null && !answerer.equals(Trainer.PROGRAMMER)) {
            throw new InvalidInputException("The answerer \"" + answerer
                    + "\" learns from questions about documents, and some of these have a story of their own.");
        }
        History history = new History(shared);
        files.forEach(
                file -> file.documents().forEach(document -> Part.of(document).forEach(history::add)));
        List<Example> pairs = questions.stream()
                .map(question ->
                        new Example(question.text(), question.answers(), List.of(), question.chain(), question.table()))
                .toList();
        List<Tuple> triples = history.triples();
        List<StoredTable> tables = history.tables();
        boolean aboutTables = pairs.stream().anyMatch(pair -> pair.table() != null)
                || (!tables.isEmpty() && triples.isEmpty() && history.asOf(null).isEmpty());
        if (answerer == null ? !stories && aboutTables : answerer.equals(Trainer.TABLES)) {
            return Trainer.trainOnTables(pairs, tables, from, settings, checkpoints, progress);
        }
        if (Trainer.DECOMPOSER.equals(answerer)
                || (!stories && !Trainer.DOMAIN.equals(answerer) && areAbout(pairs, triples, history))) {
            List<String> answerers =
                    answerer == null ? List.of(Trainer.PROGRAMMER, Trainer.DECOMPOSER) : List.of(answerer);
            return Trainer.trainOnTriples(pairs, triples, answerers, from, settings, progress);
        }
        boolean fromStories = answerer == null
                ? stories
                        || files.stream().anyMatch(Training::showsChange)
                        || (from != null && Trainer.knowsStories(from))
                : answerer.equals(Trainer.PROGRAMMER);
        return fromStories
                ? Trainer.train(Examples.of(files, shared), from, settings, progress)
                : Trainer.trainOnDocuments(pairs, history.narratives(), from, settings, progress);
    }

    /** Whether there are triples, and either no sentences or an answer among the triples for half of the pairs. */
    private static boolean areAbout(List<Example> pairs, List<Tuple> triples, History history) {
        Set<Symbol> symbols = triples.stream()
                .flatMap(triple -> Stream.of(triple.subject(), triple.object()))
                .collect(Collectors.toSet());
        long answered = pairs.stream()
                .filter(pair -> pair.answers().stream().map(Symbol::of).anyMatch(symbols::contains))
                .count();
        return !triples.isEmpty()
                && (2 * answered >= pairs.size() || history.asOf(null).isEmpty());
    }

    /** Whether one in twenty questions repeats an earlier one at another moment, and has other answers. */
    private static boolean showsChange(QuestionFile file) {
        Map<String, Question> asked = new HashMap<>();
        int changes = 0;
        for (Question question : file.questions()) {
            Question earlier = asked.put(question.text(), question);
            if (earlier != null
                    && !atOneMoment(earlier, question)
                    && !answers(earlier).equals(answers(question))) {
                changes++;
            }
        }
        return changes > 0 && 20 * changes >= file.questions().size();
    }

    private static boolean atOneMoment(Question a, Question b) {
        return a.documentsBefore() == b.documentsBefore() && Objects.equals(a.asOf(), b.asOf());
    }

    private static Set<Symbol> answers(Question question) {
        return question.answers().stream().map(Symbol::of).collect(Collectors.toSet());
    }
}

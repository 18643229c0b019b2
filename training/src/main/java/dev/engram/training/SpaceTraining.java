package dev.engram.training;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.internal.Internal;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Format;
import dev.engram.ingest.Notation;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.FileFailure;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.ModelLineage;
import dev.engram.machine.Reply;
import dev.engram.machine.TrainingSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A model that was taught from pairs about what a space holds, and how it compares with the space's own.
 *
 * @param model the caller closes it
 */
@Internal
public record SpaceTraining(Model model, Tally taught, Tally heldOut) {
    /** Of the pairs that were taught, so many are scored. */
    private static final int SCORED = 200;

    /** How many of some pairs get exactly their answers from the space's model, and from the new one. */
    public record Tally(int pairs, int before, int after) {}

    /** It starts from the space's model if that is a shipped one, and else from the default: a model holds one domain. */
    public static SpaceTraining run(Engram engram, String space, String pairs, Consumer<String> progress) {
        String bound = engram.space(space)
                .orElseThrow(() -> new NoSuchSpaceException(space))
                .model();
        try (TemporaryFolder folder = new TemporaryFolder();
                Model base = Model.load(ModelLineage.shippedName(bound).orElse(Model.DEFAULT))) {
            QuestionFile file = read(Files.writeString(folder.path().resolve("pairs"), pairs));
            Path export = folder.path().resolve("documents.jsonl");
            try (OutputStream output = Files.newOutputStream(export)) {
                engram.operations().export(space, output, progress);
            }
            List<Source> documents = List.of(new Source.Stored(export, Format.JSONL, Notation.UNSTATED));
            Training training = new Training(TrainingSettings.DEFAULT, base, null);
            List<Question> heldOut = training.heldOut(file.questions());
            List<Question> taught = file.questions().stream()
                    .filter(question -> !heldOut.contains(question))
                    .limit(SCORED)
                    .toList();
            Model model = training.run(List.of(file), documents, progress::accept, progress)
                    .model();
            try {
                progress.accept("Scoring both models");
                Set<Question> right = new HashSet<>();
                QuestionFile scored = QuestionFile.of(
                        Stream.concat(taught.stream(), heldOut.stream()).toList());
                Evaluation.DEFAULT.score(model, List.of(scored), documents, problem -> {}, (question, reply) -> {
                    if (isRight(question, reply)) {
                        right.add(question);
                    }
                });
                return new SpaceTraining(
                        model, tally(engram, space, taught, right), tally(engram, space, heldOut, right));
            } catch (RuntimeException e) {
                model.close();
                throw e;
            }
        } catch (IOException e) {
            throw new EngramException("Cannot write the files for training: " + FileFailure.reason(e), e);
        }
    }

    private static QuestionFile read(Path pairs) {
        List<String> problems = new ArrayList<>();
        QuestionFile file = QuestionFile.read(pairs, problems::add);
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems.get(0).replace(pairs + ":", "line "));
        }
        return file;
    }

    private static Tally tally(Engram engram, String space, List<Question> questions, Set<Question> rightAfter) {
        long before = questions.stream()
                .filter(question -> {
                    AskOptions options = AskOptions.DEFAULT.withTable(question.table());
                    return isRight(
                            question,
                            engram.ask(
                                    space,
                                    question.text(),
                                    question.asOf() == null ? options : options.withAsOf(question.asOf())));
                })
                .count();
        return new Tally(questions.size(), (int) before, (int)
                questions.stream().filter(rightAfter::contains).count());
    }

    private static boolean isRight(Question question, Reply reply) {
        return Scorer.EXACT
                .mark(reply.answers().stream().map(Answer::text).toList(), question.answers(), Match.SET)
                .right();
    }
}

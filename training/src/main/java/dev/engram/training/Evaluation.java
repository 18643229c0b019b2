package dev.engram.training;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.ingest.Engram;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Scores a model by writing to a temporary store and asking it, as a user would.
 *
 * @param match for the questions that name none
 */
public record Evaluation(AskOptions options, Scorer scorer, Match match) {
    /** The default confidence, exact answers as a set, and room for long lists. */
    public static final Evaluation DEFAULT =
            new Evaluation(AskOptions.DEFAULT.withLimit(Limits.PAGE), Scorer.EXACT, Match.SET);

    /** So many stories are written in one batch, each to a space of its own, in place of the batch before. */
    private static final int STORIES_AT_ONCE = 100;

    /** Scores questions that bring their own stories or documents. */
    public Scores score(Model model, List<QuestionFile> files) {
        return score(model, files, List.of(), problem -> {}, (question, reply) -> {});
    }

    /**
     * Scores questions. One file's documents never affect another's answers.
     *
     * @param documents what the questions without a story are about
     * @param replies hears each reply, in the questions' order
     */
    public Scores score(
            Model model,
            List<QuestionFile> files,
            List<Source> documents,
            IngestListener listener,
            BiConsumer<Question, Reply> replies) {
        if (files.stream().allMatch(file -> file.questions().isEmpty())) {
            throw new InvalidInputException("There are no questions to score.");
        }
        try (TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model)) {
            Run run = new Run(engram, replies);
            Set<String> filled = new HashSet<>();
            for (int i = 0; i < files.size(); i++) {
                String space = files.get(i).documents().isEmpty() ? "documents" : "file-" + i;
                if (filled.add(space)) {
                    engram.ingest(space, documents, false, filled.size() == 1 ? listener : problem -> {});
                }
                run.askAll(files.get(i), space);
            }
            return run.scores();
        }
    }

    private final class Run {
        private final Engram engram;
        private final BiConsumer<Question, Reply> replies;
        private int questions;
        private double answered;
        private double right;
        private double firstRight;
        private double f1;

        Run(Engram engram, BiConsumer<Question, Reply> replies) {
            this.engram = engram;
            this.replies = replies;
        }

        void askAll(QuestionFile file, String space) {
            List<Question> all = file.questions();
            int written = 0;
            for (int i = 0; i < all.size(); i++) {
                if (i % STORIES_AT_ONCE == 0) {
                    writeStories(all.subList(i, Math.min(all.size(), i + STORIES_AT_ONCE)));
                }
                Question question = all.get(i);
                if (question.story() == null && written < question.documentsBefore()) {
                    engram.write(space, file.documents().subList(written, question.documentsBefore()));
                    written = question.documentsBefore();
                }
                ask(question, question.story() == null ? space : "story-" + i % STORIES_AT_ONCE);
            }
        }

        private void writeStories(List<Question> batch) {
            Map<String, List<Document>> stories = new HashMap<>();
            for (int i = 0; i < batch.size(); i++) {
                List<String> story = batch.get(i).story();
                if (story != null) {
                    stories.put("story-" + i, List.of(Document.of("story", String.join("\n\n", story))));
                }
            }
            engram.write(stories);
        }

        private void ask(Question question, String space) {
            AskOptions asked = question.asOf() == null ? options : options.withAsOf(question.asOf());
            Reply reply = engram.ask(
                    space, question.text(), question.table() == null ? asked : asked.withTable(question.table()));
            List<String> given = reply.answers().stream().map(Answer::text).toList();
            Scorer.Marks marks =
                    scorer.mark(given, question.answers(), Objects.requireNonNullElse(question.match(), match));
            questions++;
            answered += given.isEmpty() ? 0 : 1;
            right += marks.right() ? 1 : 0;
            firstRight += marks.firstRight() ? 1 : 0;
            f1 += marks.f1();
            replies.accept(question, reply);
        }

        Scores scores() {
            return new Scores(
                    questions, answered / questions, right / questions, firstRight / questions, f1 / questions);
        }
    }
}

package dev.engram.training.internal.tables;

import dev.engram.index.EngramException;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Candidate;
import dev.engram.machine.internal.plan.rerank.Ranked;
import dev.engram.machine.internal.plan.rerank.Reranker;
import dev.engram.machine.internal.plan.tables.AnswerJudge;
import dev.engram.machine.internal.plan.tables.Beams;
import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.Plan;
import dev.engram.machine.internal.plan.tables.TableEnsemble;
import dev.engram.machine.internal.plan.tables.TableQuestion;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.Outcome;
import dev.engram.training.internal.pairs.Score;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Teaches a {@link TableEnsemble} from pairs about tables, by stacked learning. Each policy learns from all folds but one, and
 * writes beams for that one. The reranker and the judge learn from those beams, which are like the ones they will meet.
 */
public final class TableLearner {
    static final int FOLDS = 4;

    private static final int EPOCHS = 9;
    private static final double RATE = 0.002;
    private static final double RATE_OF_ADAPTING = 0.0005;
    private static final int MIN_USABLE = 5;
    private static final int AT_ONCE = 32;

    /** One in so many held-out questions is also put to a table that it is not about. */
    private static final int MISPLACED = 3;

    private final long seed;
    private final @Nullable Path checkpoints;
    private final String run;
    private final Consumer<String> progress;

    /** A question that a policy did not learn from, and that policy's beam for it. */
    private record Trial(TableLesson lesson, Beam<Plan> beam, boolean misplaced) {
        boolean isRight(Candidate<Plan> candidate) {
            return !misplaced && lesson.target().isMetBy(candidate.program());
        }
    }

    private record Member(SavedNetwork policy, List<Trial> trials) {}

    /**
     * Starts from untrained networks.
     *
     * @param checkpoints a folder for them, if any are wanted
     * @param run tells this training's checkpoints from another's
     */
    public TableLearner(long seed, @Nullable Path checkpoints, String run, Consumer<String> progress) {
        this.seed = seed;
        this.checkpoints = checkpoints;
        this.run = run;
        this.progress = progress;
    }

    /** Puts what it learns into a model file. If that has a panel, its policies are adapted, and the rest of it stays. */
    public Outcome learn(List<Example> taught, List<Example> heldOut, List<StoredTable> tables, ModelFile file)
            throws IOException {
        progress.accept("Reading the questions, and exploring programs");
        List<TableLesson> lessons = TableLessons.lessons(
                taught.stream()
                        .filter(pair -> TableQuestion.isReadable(pair.question()))
                        .toList(),
                tables);
        // Before the teaching, so that a held-out pair which names a missing table costs no time.
        List<TableLesson> scored = TableLessons.lessons(heldOut, tables);
        int usable = (int) lessons.stream().filter(TableLesson::isUsable).count();
        progress.accept("Exploration found a program for " + usable + " of "
                + taught.stream().filter(pair -> !pair.answers().isEmpty()).count() + " pairs that have answers");
        if (usable < MIN_USABLE) {
            throw new EngramException("Nothing was learned: programs over the tables give the answers of only " + usable
                    + " of the pairs, and " + MIN_USABLE + " are needed.");
        }
        if (file.has(TableEnsemble.MEMBERS)) {
            adapt(lessons, usable, file);
        } else {
            teach(lessons, usable, file);
        }
        return new Outcome(usable, (double) usable / taught.size(), score(scored, file));
    }

    /** The share of some pairs for which exploration finds a program. */
    public static double explored(List<Example> pairs, List<StoredTable> tables) {
        return (double) TableLessons.lessons(pairs, tables).stream()
                        .filter(TableLesson::isUsable)
                        .count()
                / pairs.size();
    }

    private void teach(List<TableLesson> lessons, int usable, ModelFile file) {
        Random random = new Random(seed);
        Vocabulary vocabulary = new Vocabulary(TableLessons.vocabulary(lessons));
        List<List<TableLesson>> folds = TableLessons.folds(lessons, FOLDS, random);
        List<Member> members = eachFold(fold -> {
            List<TableLesson> others = IntStream.range(0, FOLDS)
                    .filter(other -> other != fold)
                    .mapToObj(folds::get)
                    .flatMap(List::stream)
                    .toList();
            try (Weights weights = Weights.learnable(seed + fold)) {
                teach(fold, weights, vocabulary, others, Math.max(EPOCHS, Math.min(100, 8000 / usable)), RATE);
                return new Member(
                        new SavedNetwork(vocabulary.words(), weights.toHalfBytes()),
                        trials(weights, vocabulary, folds.get(fold), new Random(seed + fold)));
            }
        });
        List<Trial> trials =
                members.stream().flatMap(member -> member.trials.stream()).toList();
        progress.accept("Teaching the reranker");
        SavedNetwork reranker = RerankerTeaching.teach(
                trials.stream()
                        .map(trial -> RerankerTeaching.Graded.of(trial.beam, trial::isRight))
                        .toList(),
                random);
        progress.accept("Calibrating");
        file.put(TableEnsemble.MEMBERS, FOLDS)
                .putPart(TableEnsemble.RERANKER, reranker)
                .putBytes(TableEnsemble.JUDGE, judge(trials, reranker, random));
        IntStream.range(0, FOLDS).forEach(fold -> file.putPart(TableEnsemble.member(fold), members.get(fold).policy));
    }

    private void adapt(List<TableLesson> lessons, int usable, ModelFile file) throws IOException {
        for (int number = 0; number < file.get(TableEnsemble.MEMBERS, Integer.class); number++) {
            SavedNetwork before = file.part(TableEnsemble.member(number));
            try (Weights weights = Weights.learnable(seed)) {
                weights.restore(before.weights());
                teach(
                        number,
                        weights,
                        new Vocabulary(before.vocabulary()),
                        lessons,
                        Math.max(4, Math.min(40, 2000 / usable)),
                        RATE_OF_ADAPTING);
                file.putPart(
                        TableEnsemble.member(number), new SavedNetwork(before.vocabulary(), weights.toHalfBytes()));
            }
        }
    }

    private void teach(
            int number, Weights weights, Vocabulary vocabulary, List<TableLesson> lessons, int epochs, double rate) {
        new PolicyTeaching(weights, vocabulary, lessons, new PolicyTeaching.Schedule(epochs, rate, seed + number))
                .teach(
                        checkpoints == null ? null : checkpoints.resolve("policy" + number),
                        run,
                        line -> progress.accept("Policy " + (number + 1) + ": " + line));
    }

    private static List<Trial> trials(
            Weights weights, Vocabulary vocabulary, List<TableLesson> lessons, Random random) {
        List<Trial> trials = new ArrayList<>();
        for (List<TableLesson> lot : Batches.of(lessons, AT_ONCE)) {
            List<TableLesson> asked = new ArrayList<>(lot);
            List<Menu> menus =
                    new ArrayList<>(lot.stream().map(TableLesson::menu).toList());
            for (TableLesson lesson : lot) {
                Menu wrong = random.nextInt(MISPLACED) == 0 ? misplace(lesson, lessons, random) : null;
                if (wrong != null) {
                    asked.add(lesson);
                    menus.add(wrong);
                }
            }
            List<Beam<Plan>> beams = Beams.write(
                    weights,
                    vocabulary,
                    menus,
                    menus.stream().<Map<Long, Plan>>map(menu -> new HashMap<>()).toList());
            IntStream.range(0, asked.size())
                    .forEach(i -> trials.add(new Trial(asked.get(i), beams.get(i), i >= lot.size())));
        }
        return trials;
    }

    /** Null if the other table has as much of the question, and so may answer it too. */
    private static @Nullable Menu misplace(TableLesson lesson, List<TableLesson> others, Random random) {
        Menu own = lesson.menu();
        Menu other = new Menu(
                own.phrase,
                others.get(random.nextInt(others.size())).menu().grid.stored());
        return Long.bitCount(other.found()) < Long.bitCount(own.found()) ? other : null;
    }

    private static byte[] judge(List<Trial> trials, SavedNetwork part, Random random) {
        try (Reranker reranker = new Reranker(part)) {
            List<JudgeTeaching.Verdict> verdicts = IntStream.range(0, trials.size())
                    .parallel()
                    .filter(i -> !trials.get(i).beam.candidates().isEmpty())
                    .mapToObj(i -> {
                        Trial trial = trials.get(i);
                        List<Beam<Plan>> beams = List.of(trial.beam);
                        List<Ranked<Plan>> ranked = reranker.rank(beams);
                        AnswerJudge.Case shown = new AnswerJudge.Case(beams, ranked, !trial.misplaced && i % 3 == 0);
                        return new JudgeTeaching.Verdict(
                                shown, trial.isRight(ranked.get(0).candidate()));
                    })
                    .toList();
            return JudgeTeaching.teach(verdicts, random);
        }
    }

    private static Score score(List<TableLesson> lessons, ModelFile file) throws IOException {
        double exact = 0;
        double hits = 0;
        try (TableEnsemble ensemble = new TableEnsemble(file)) {
            for (TableLesson lesson : lessons) {
                TableEnsemble.Finding best =
                        ensemble.consider(lesson.menu(), lesson.pair().table() != null);
                boolean right = best != null
                        && lesson.target().isMetBy(best.best().candidate().program());
                boolean sure = best != null && best.confidence() >= AskOptions.DEFAULT.minConfidence();
                exact += (lesson.pair().answers().isEmpty() ? !sure : right && sure) ? 1 : 0;
                hits += right ? 1 : 0;
            }
        }
        return new Score(exact / lessons.size(), exact / lessons.size(), hits / lessons.size());
    }

    /** In parallel. If one fails, it waits for the others, which would else go on writing their checkpoints. */
    private static List<Member> eachFold(IntFunction<Member> teaching) {
        List<CompletableFuture<Member>> outcomes = IntStream.range(0, FOLDS)
                .parallel()
                .mapToObj(fold -> CompletableFuture.supplyAsync(() -> teaching.apply(fold), Runnable::run))
                .toList();
        try {
            return outcomes.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}

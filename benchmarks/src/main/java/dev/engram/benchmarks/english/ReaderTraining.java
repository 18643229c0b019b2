package dev.engram.benchmarks.english;

import ai.djl.ndarray.NDArray;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.benchmarks.english.everyday.Written;
import dev.engram.benchmarks.english.worlds.Manuals;
import dev.engram.benchmarks.english.worlds.Passages;
import dev.engram.index.Order;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.internal.clauses.Range;
import dev.engram.machine.internal.english.Query;
import dev.engram.machine.internal.english.QueryRows;
import dev.engram.machine.internal.english.ReaderNetwork;
import dev.engram.machine.internal.english.Stance;
import dev.engram.machine.internal.english.Verdict;
import dev.engram.machine.internal.nn.Losses;
import dev.engram.machine.internal.nn.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fine-tunes the reader. Each batch mixes SQuAD with its hard negatives, QAMR, and the model-written text. */
final class ReaderTraining {
    private static final int SQUAD_QUESTIONS = 4;
    private static final int QAMR_QUESTIONS = 2;
    private static final int EVERYDAY_QUESTIONS = 14;
    private static final int WORLD_QUESTIONS = 15;
    private static final int MANUAL_QUESTIONS = 4;
    private static final int NEGATIVES_FROM = 8;

    /** A QAMR question repeats its sentence's words, so it says little about whether a sentence answers. */
    private static final float QAMR_STANCE_WEIGHT = 0.2f;

    /** A SQuAD question, and the sentences that search finds for it and that lack its answer. */
    private record Mined(Squad.Pair pair, List<Excerpt> negatives) {}

    private final Random random;
    private final Deck<Mined> squad;
    private final List<Qamr.Pair> qamrPairs;
    private final Deck<Qamr.Pair> qamr;
    private final Deck<Exercise> written;
    private final EverydayExercises everyday;
    private final Passages passages;
    private final Manuals manuals;

    ReaderTraining(Squad squad, List<Qamr.Pair> qamr, long seed) {
        this.random = new Random(seed);
        this.squad = new Deck<>(mine(squad), random);
        this.qamrPairs = qamr;
        this.qamr = new Deck<>(qamr, random);
        this.written = new Deck<>(written(), random);
        Everyday text = new Everyday(seed, Qamr.phrases(qamr));
        this.everyday = new EverydayExercises(text);
        this.passages = new Passages(text, random);
        this.manuals = new Manuals(text, random);
    }

    /** The loss on one new batch. */
    NDArray loss(Pass pass) {
        List<Exercise> batch = new ArrayList<>();
        for (int i = 0; i < SQUAD_QUESTIONS; i++) {
            addSquad(squad.deal(), batch);
        }
        int pairs = batch.size() / 2;
        addSquadExtra(batch);
        for (int i = 0; i < QAMR_QUESTIONS; i++) {
            batch.add(qamr(qamr.deal()));
        }
        Stream.generate(everyday::next).limit(EVERYDAY_QUESTIONS).forEach(batch::add);
        Stream.generate(passages::next).limit(WORLD_QUESTIONS).forEach(batch::add);
        Stream.generate(manuals::next).limit(MANUAL_QUESTIONS).forEach(batch::add);
        batch.add(written.deal());
        ReaderNetwork network =
                new ReaderNetwork(pass, batch.stream().map(Exercise::query).toList());
        return edgeLoss(pass, network, batch)
                .mul(pass.number(0.5))
                .add(stanceLoss(pass, network, batch).mul(pass.number(0.7)))
                .add(rankingLoss(network, pairs).mul(pass.number(0.7)))
                .div(pass.number(12));
    }

    /** The negative log likelihood of the answers' edges. An answer that the reader cannot see adds nothing. */
    private static NDArray edgeLoss(Pass pass, ReaderNetwork network, List<Exercise> batch) {
        int longest = (int) network.edges().size(2);
        float[] targets = new float[batch.size() * 2 * longest];
        for (int query = 0; query < batch.size(); query++) {
            Verdict.Span answer = batch.get(query).answer();
            List<QueryRows.Place> covered = network.places(query).stream()
                    .filter(place -> answer != null && isIn(answer, place))
                    .toList();
            if (!covered.isEmpty()) {
                int first = covered.get(0).first();
                int last = covered.get(covered.size() - 1).last();
                targets[2 * query * longest + first] = 1;
                targets[(2 * query + 1) * longest + last] = 1;
            }
        }
        return network.edges()
                .mul(pass.floats(targets, batch.size(), 2, longest))
                .sum()
                .neg();
    }

    private static boolean isIn(Verdict.Span answer, QueryRows.Place place) {
        return answer.start() < 0
                ? !place.inSentence() && place.text().equals(answer.text())
                : place.inSentence()
                        && place.end() > answer.start()
                        && place.start() < answer.start() + answer.text().length();
    }

    private static NDArray stanceLoss(Pass pass, ReaderNetwork network, List<Exercise> batch) {
        List<Stance> stances = List.of(Stance.values());
        float[] targets = new float[batch.size() * stances.size()];
        for (int i = 0; i < batch.size(); i++) {
            targets[i * stances.size() + stances.indexOf(batch.get(i).stance())] =
                    batch.get(i).weight();
        }
        return Losses.choice(network.stances(), pass.floats(targets, batch.size(), stances.size()));
    }

    /** The batch starts with pairs of sentences. The first of each should be likelier to answer than the second. */
    private static NDArray rankingLoss(ReaderNetwork network, int pairs) {
        NDArray logits = network.stances().get(":" + 2 * pairs);
        NDArray odds = logits.get(":, 1").sub(logits.get(":, 0")).reshape(pairs, 2);
        return odds.logSoftmax(-1).get(":, 0").sum().neg();
    }

    private void addSquad(Mined mined, List<Exercise> batch) {
        Squad.Pair pair = mined.pair();
        boolean titled = random.nextDouble() > 0.15;
        Setting setting = titled ? new Setting(pair.title(), null, null) : Setting.NONE;
        batch.add(Exercise.answered(
                new Query(pair.question(), null, setting, List.of(), pair.sentence()), pair.answer(), 1));
        batch.add(negative(mined, null, titled));
    }

    /** Text that merely goes on about a subject changes no answer. */
    private void addSquadExtra(List<Exercise> batch) {
        Mined mined = squad.any();
        batch.add(negative(mined, mined.pair().answerText(), true));
    }

    private Exercise negative(Mined mined, @Nullable String known, boolean titled) {
        // The best hits are drawn most often.
        double draw = random.nextDouble();
        Excerpt negative =
                mined.negatives().get((int) (draw * draw * mined.negatives().size()));
        return Exercise.silent(new Query(
                mined.pair().question(),
                known,
                titled ? negative.setting() : Setting.NONE,
                List.of(),
                negative.sentence()));
    }

    private Exercise qamr(Qamr.Pair pair) {
        String sentence = pair.sentence();
        if (random.nextDouble() < 0.1) {
            Qamr.Pair other = qamrPairs.get(random.nextInt(qamrPairs.size()));
            if (other.paragraph() != pair.paragraph()) {
                return Exercise.silent(new Query(other.question(), null, Setting.NONE, List.of(), sentence));
            }
        }
        return Exercise.answered(
                new Query(pair.question(), null, Setting.NONE, List.of(), sentence), pair.answer(), QAMR_STANCE_WEIGHT);
    }

    private static List<Exercise> written() {
        List<Exercise> exercises = new ArrayList<>();
        for (Written written : Written.all()) {
            String sentence = written.marked().text();
            written.answers().forEach((question, answer) -> {
                Query query = new Query(question, null, Setting.NONE, List.of(), sentence);
                int start = sentence.indexOf(answer);
                if (answer.isEmpty()) {
                    exercises.add(Exercise.silent(query));
                } else if (start >= 0) {
                    exercises.add(Exercise.answered(query, new Range(start, start + answer.length()), 1));
                }
            });
        }
        return exercises;
    }

    private static List<Mined> mine(Squad squad) {
        try (Shelf shelf = new Shelf(Shelf.NO_FACTS)) {
            shelf.put(Map.of("squad", squad.documents()));
            return squad.taught().stream()
                    .map(pair -> new Mined(pair, negatives(pair, shelf.space("squad"))))
                    .filter(mined -> !mined.negatives().isEmpty())
                    .toList();
        }
    }

    private static List<Excerpt> negatives(Squad.Pair pair, SpaceView space) {
        String answer = pair.answerText().toLowerCase(Locale.ROOT);
        return space.find(pair.question(), NEGATIVES_FROM, Order.START, Order.END).excerpts().stream()
                .filter(excerpt -> !excerpt.sentence().toLowerCase(Locale.ROOT).contains(answer))
                .toList();
    }
}

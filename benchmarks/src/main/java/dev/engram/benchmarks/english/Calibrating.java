package dev.engram.benchmarks.english;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.index.Order;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.english.Asked;
import dev.engram.machine.internal.english.Calibration;
import dev.engram.machine.internal.english.Candidate;
import dev.engram.machine.internal.english.Claim;
import dev.engram.machine.internal.english.Lineup;
import dev.engram.machine.internal.english.Proposal;
import dev.engram.machine.internal.english.Ranker;
import dev.engram.machine.internal.english.Reader;
import dev.engram.machine.internal.english.Sequel;
import dev.engram.machine.internal.english.Update;
import dev.engram.machine.internal.english.Verdicts;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Losses;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Fits the confidences, on questions that no network has learned from. */
final class Calibrating {
    private static final int STEPS = 400;

    /** An answer that overlaps the one that is on record is often as good. It counts as this much of its F1. */
    private static final double PARTIAL_CREDIT = 0.6;

    /** Keeps the regression for changes, which has few examples, from trusting them too far. */
    private static final double SMOOTHING = 0.02;

    private final Ranker ranker;
    private final Verdicts verdicts;
    private final List<Trial> trials = new ArrayList<>();

    /**
     * A question of some kind.
     *
     * @param answers the alternatives for what was ever its answer
     * @param first those for its first answer, if what became of that is to be learned from
     * @param changed whether that answer no longer holds
     */
    record Posed(
            String kind, SpaceView space, Asked asked, List<String> answers, List<String> first, boolean changed) {}

    /** By the name of their regression, the proposals for one question. */
    private record Trial(Posed posed, Map<String, List<Proposal>> proposals) {
        List<Proposal> of(String regression) {
            return proposals.getOrDefault(regression, List.of());
        }
    }

    Calibrating(Ranker ranker, Reader reader) {
        this.ranker = ranker;
        this.verdicts = new Verdicts(reader);
    }

    void add(List<Posed> questions) {
        trials.addAll(questions.parallelStream().map(this::trial).toList());
    }

    byte[] fit() {
        Function<Pass, NDArray> facts = answerLoss(Calibration.FACTS);
        Function<Pass, NDArray> reader = answerLoss(Calibration.READER);
        try (Weights weights = Weights.learnable(Workshop.SEED)) {
            new Descent(weights)
                    .anneal(
                            STEPS,
                            0.1,
                            pass -> facts.apply(pass).add(reader.apply(pass)).add(changeLoss(pass)));
            return weights.toBytes();
        }
    }

    /** Prints how each regression does on each kind of question, and returns the reader's exact share of the first. */
    double report(Calibration calibration) {
        Map<String, List<Trial>> byKind = trials.stream()
                .collect(Collectors.groupingBy(trial -> trial.posed().kind(), LinkedHashMap::new, Collectors.toList()));
        List<Double> exactShares = new ArrayList<>();
        byKind.forEach((kind, ofKind) -> {
            exactShares.add(report(calibration, Calibration.READER, kind, ofKind));
            report(calibration, Calibration.FACTS, kind, ofKind);
            for (boolean changed : List.of(true, false)) {
                List<Trial> followed = ofKind.stream()
                        .filter(trial -> trial.posed().changed() == changed
                                && !trial.of(Calibration.CHANGE).isEmpty())
                        .toList();
                long seen = followed.stream()
                        .filter(trial -> calibration
                                        .weigh(Calibration.CHANGE, trial.of(Calibration.CHANGE))
                                        .get(0)
                                        .confidence()
                                > 0.5)
                        .count();
                if (!followed.isEmpty()) {
                    System.out.printf(
                            Locale.ROOT,
                            "%s: a change is seen in %d of %d answers that %s%n",
                            kind,
                            seen,
                            followed.size(),
                            changed ? "changed" : "did not change");
                }
            }
        });
        return exactShares.get(0);
    }

    private static double report(Calibration calibration, String answerer, String kind, List<Trial> trials) {
        int exact = 0;
        int sure = 0;
        int sureAndExact = 0;
        for (Trial trial : trials) {
            List<Claim> claims = calibration.weigh(answerer, trial.of(answerer));
            boolean isExact = !claims.isEmpty()
                    && Marking.isExact(
                            claims.get(0).symbol().text(), trial.posed().answers());
            boolean isSure = !claims.isEmpty() && claims.get(0).confidence() >= AskOptions.DEFAULT.minConfidence();
            exact += isExact ? 1 : 0;
            sure += isSure ? 1 : 0;
            sureAndExact += isSure && isExact ? 1 : 0;
        }
        System.out.printf(
                Locale.ROOT,
                "%s, by %s: of %d, %d exact, %d answered, %d both%n",
                kind,
                answerer,
                trials.size(),
                exact,
                sure,
                sureAndExact);
        return (double) exact / trials.size();
    }

    private Trial trial(Posed posed) {
        Asked asked = posed.asked();
        List<Claim> ranked = ranker.rank(new Lineup(asked));
        List<Excerpt> sentences = Proposal.worthReading(asked, ranked);
        List<Proposal> ofReader = Proposal.ofReader(asked, ranked, sentences, verdicts.on(asked, null, sentences));
        List<Proposal> changes = ofReader.stream()
                .map(Proposal::candidate)
                .filter(candidate -> Marking.isExact(candidate.symbol().text(), posed.first()))
                .min(Comparator.comparing(Candidate::excerpt, Excerpt.OLDEST_FIRST))
                .map(first ->
                        Update.of(new Claim(first, 1), asked, new Sequel(posed.space(), asked, Order.END), verdicts))
                .orElse(List.of())
                .stream()
                .map(Update::change)
                .toList();
        return new Trial(
                posed,
                Map.of(
                        Calibration.FACTS,
                        Proposal.ofFacts(asked, ranked),
                        Calibration.READER,
                        ofReader,
                        Calibration.CHANGE,
                        changes));
    }

    private Function<Pass, NDArray> answerLoss(String answerer) {
        List<Proposal> proposals =
                trials.stream().flatMap(trial -> trial.of(answerer).stream()).toList();
        float[] credits = new float[proposals.size()];
        int next = 0;
        for (Trial trial : trials) {
            for (Proposal proposal : trial.of(answerer)) {
                double f1 = Marking.f1(
                        proposal.candidate().symbol().text(), trial.posed().answers());
                credits[next++] = (float) (f1 == 1 ? 1 : PARTIAL_CREDIT * f1);
            }
        }
        return pass -> Losses.decisions(
                Calibration.logits(pass, answerer, proposals), pass.floats(credits, credits.length, 1));
    }

    /** An answer has changed if any of the newer sentences changed it. Which one did is not on record. */
    private NDArray changeLoss(Pass pass) {
        List<Trial> followed = trials.stream()
                .filter(trial -> !trial.of(Calibration.CHANGE).isEmpty())
                .toList();
        List<Proposal> proposals = followed.stream()
                .flatMap(trial -> trial.of(Calibration.CHANGE).stream())
                .toList();
        float[] members = new float[followed.size() * proposals.size()];
        float[] changed = new float[followed.size()];
        for (int i = 0, next = 0; i < followed.size(); i++) {
            int end = next + followed.get(i).of(Calibration.CHANGE).size();
            Arrays.fill(members, i * proposals.size() + next, i * proposals.size() + end, 1);
            changed[i] = followed.get(i).posed().changed() ? (float) (1 - SMOOTHING) : 0;
            next = end;
        }
        // [answers, 1]: minus the log probability that no sentence changed it
        NDArray surprise = pass.floats(members, followed.size(), proposals.size())
                .matMul(Activation.softPlus(Calibration.logits(pass, Calibration.CHANGE, proposals)));
        NDArray logChanged = surprise.neg().exp().neg().add(1.0001f).log();
        return surprise.sub(logChanged.add(surprise).mul(pass.floats(changed, changed.length, 1)))
                .sum();
    }
}

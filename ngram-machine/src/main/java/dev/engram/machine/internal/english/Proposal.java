package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A possible answer, and the numbers from which {@link Calibration} makes its confidence. */
public final class Proposal {
    /** So many sentences are read for a question. */
    static final int SENTENCES_READ = 4;

    private static final int SPANS_A_SENTENCE = 4;

    private final Candidate candidate;
    private final float[] features;

    Proposal(Candidate candidate, Stream<List<Double>> features) {
        this.candidate = candidate;
        this.features = Lineup.floats(features);
    }

    public Candidate candidate() {
        return candidate;
    }

    float[] features() {
        return features;
    }

    /** The ranker's few best. */
    public static List<Proposal> ofFacts(Asked asked, List<Claim> ranked) {
        return ranked.stream()
                .filter(claim -> !asked.isEchoedBy(claim.symbol().text()))
                .limit(3)
                .map(claim -> {
                    double same = mass(ranked, other -> other.symbol().equals(claim.symbol()));
                    double near = mass(
                            ranked,
                            other ->
                                    other.excerpt().equals(claim.excerpt()) && overlap(other.symbol(), claim.symbol()));
                    return new Proposal(
                            claim.candidate(),
                            Stream.of(List.of(
                                    logOdds(claim.confidence()) / 3,
                                    logOdds(same) / 3,
                                    logOdds(near) / 3,
                                    2 * asked.unknownShare())));
                })
                .toList();
    }

    /** The sentences to read: those whose facts the ranker favours, and that search does. */
    public static List<Excerpt> worthReading(Asked asked, List<Claim> ranked) {
        Map<Excerpt, Double> worth = new LinkedHashMap<>();
        for (Excerpt excerpt : asked.excerpts()) {
            double matching = excerpt.score() / asked.excerpts().get(0).score();
            worth.put(
                    excerpt,
                    Math.log(0.02 + mass(ranked, claim -> claim.excerpt().equals(excerpt))) + 5 * matching);
        }
        return worth.entrySet().stream()
                .sorted(Map.Entry.<Excerpt, Double>comparingByValue().reversed())
                .limit(SENTENCES_READ)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The reader's few best in each sentence that it read. */
    public static List<Proposal> ofReader(Asked asked, List<Claim> ranked, List<Excerpt> read, List<Verdict> verdicts) {
        List<Proposal> proposals = new ArrayList<>();
        for (int i = 0; i < read.size(); i++) {
            Excerpt excerpt = read.get(i);
            Verdict verdict = verdicts.get(i);
            List<Double> search = asked.searchFeatures(excerpt);
            double ofSentence = mass(ranked, claim -> claim.excerpt().equals(excerpt));
            for (Verdict.Span span :
                    verdict.spans().stream().limit(SPANS_A_SENTENCE).toList()) {
                Candidate candidate = Candidate.of(Symbol.of(span.text()), excerpt);
                List<String> terms = Terms.of(span.text());
                double rival = -6;
                double agreeing = 0;
                for (int other = 0; other < read.size(); other++) {
                    Verdict theirs = verdicts.get(other);
                    if (other != i && !theirs.spans().isEmpty()) {
                        boolean agrees = overlap(Symbol.of(theirs.spans().get(0).text()), candidate.symbol());
                        agreeing = agrees ? Math.max(agreeing, theirs.probability(Stance.ANSWERS)) : agreeing;
                        rival = agrees ? rival : Math.max(rival, theirs.answering());
                    }
                }
                List<Double> ofSpan = List.of(
                        Math.max(-8, Math.min(8, verdict.answering())) / 3,
                        verdict.probability(Stance.ANSWERS),
                        Math.max(-8, span.logProbability()) / 2,
                        Math.exp(span.logProbability()),
                        Math.min(4, Math.max(0, rival - verdict.answering())) / 2,
                        agreeing,
                        Math.log(0.01 + mass(ranked, claim -> claim.symbol().equals(candidate.symbol()))) / 2 + 1,
                        Math.log(0.02 + ofSentence) / 2 + 1,
                        Math.log(1.0 + terms.size()) - 1,
                        (double) terms.stream().filter(asked.terms()::contains).count() / Math.max(1, terms.size()),
                        Lineup.flag(Endings.isDenied(candidate)));
                // The facts decide what holds: a denial that the reader half sees is enough.
                if (!terms.isEmpty()
                        && !asked.isEchoedBy(span.text())
                        && !(Endings.isDenied(candidate) && verdict.probability(Stance.ENDS) > 0.1)) {
                    proposals.add(new Proposal(candidate, Stream.of(ofSpan, search)));
                }
            }
        }
        return proposals;
    }

    static boolean overlap(Symbol one, Symbol other) {
        return Candidate.holds(one, other) || Candidate.holds(other, one);
    }

    private static double mass(List<Claim> ranked, Predicate<Claim> counted) {
        return ranked.stream().filter(counted).mapToDouble(Claim::confidence).sum();
    }

    private static double logOdds(double probability) {
        return Math.log((probability + 1e-3) / (1 - probability + 1e-3));
    }
}

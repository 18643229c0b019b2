package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.clauses.Details;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A newer sentence on a claim's subject, as the reader sees it.
 *
 * @param against its verdict when it is told the claim
 * @param alone its verdict when it is not; null if the other leaves no doubt
 */
public record Update(
        Claim claim,
        Excerpt excerpt,
        Verdict against,
        @Nullable Verdict alone) {
    /** Of a claim's sequel, so many of the best matches are read, and so many of the newest. */
    private static final int OF_EACH_KIND = 2;

    private static final double NO_DOUBT = 0.999;

    /** Oldest first. Given facts do not replace one another. */
    public static List<Update> of(Claim claim, Asked asked, Sequel sequel, Verdicts verdicts) {
        return among(claim.excerpt().isGiven() ? List.of() : sequel.after(claim), claim, asked, verdicts);
    }

    /** The same, among some of a claim's sequel. */
    static List<Update> among(List<Excerpt> all, Claim claim, Asked asked, Verdicts verdicts) {
        List<Excerpt> newer = Stream.concat(
                        all.stream().limit(OF_EACH_KIND),
                        all.stream().sorted(Excerpt.OLDEST_FIRST.reversed()).limit(OF_EACH_KIND))
                .distinct()
                .sorted(Excerpt.OLDEST_FIRST)
                .toList();
        Iterator<Verdict> against =
                verdicts.on(asked, claim.symbol().text(), newer).iterator();
        List<Update> updates = new ArrayList<>();
        for (Excerpt excerpt : newer) {
            Verdict verdict = against.next();
            boolean isDoubtful = verdict.probability(Stance.SILENT) < NO_DOUBT;
            updates.add(new Update(
                    claim,
                    excerpt,
                    verdict,
                    isDoubtful ? verdicts.on(asked, null, List.of(excerpt)).get(0) : null));
        }
        return updates;
    }

    /** The answer that it gives if it gives one, with the probability of those very words. */
    @Nullable
    Claim answer() {
        return against.spans().stream()
                .findFirst()
                .map(span -> new Claim(Candidate.of(Symbol.of(span.text()), excerpt), Math.exp(span.logProbability())))
                .orElse(null);
    }

    /** The probability that it ends the claim or gives another answer in its place, and does not add one beside it. */
    double displaces() {
        return against.probability(Stance.ANSWERS) + against.probability(Stance.ENDS);
    }

    /** Whether, read alone, it gives the claim's answer again. */
    boolean repeats() {
        return alone != null
                && alone.answers() > 0.5
                && alone.spans().stream()
                        .limit(1)
                        .anyMatch(span -> Proposal.overlap(Symbol.of(span.text()), claim.symbol()));
    }

    /** If it changes the claim, the probability that it gives another answer, and does not just end this one. */
    double replaces() {
        Claim answer = answer();
        if (answer == null || Proposal.overlap(answer.symbol(), claim.symbol())) {
            return 0;
        }
        double answers = against.answers() + (alone == null ? 0 : alone.answers() / 2);
        return answers / (answers + against.probability(Stance.ENDS) + 1e-9);
    }

    /** From which {@link Calibration} tells the chance that it changes the claim. */
    public Proposal change() {
        Claim answer = answer();
        boolean differs = answer != null && !Proposal.overlap(answer.symbol(), claim.symbol());
        // The reader is taught to be silent on a repeat, so any other stance is a change, whichever words it picks.
        double changes = 1 - against.probability(Stance.SILENT);
        boolean namesClaim = excerpt.terms().containsAll(Terms.of(claim.symbol().text()));
        double length = Math.log(1.0 + Word.split(excerpt.sentence()).size())
                + Math.log(1.0 + Word.split(claim.excerpt().sentence()).size());
        return new Proposal(
                claim.candidate(),
                Stream.of(List.of(
                        Math.log((changes + 1e-5) / (1 - changes + 1e-3)) / 2,
                        Lineup.flag(namesClaim),
                        namesClaim && alone != null && !differs ? alone.answers() : 0,
                        alone == null || !differs ? 0 : alone.answers(),
                        alone == null ? 0 : alone.probability(Stance.ENDS),
                        Lineup.flag(Details.clauses(excerpt).isEmpty()),
                        // Long sentences are prose that goes on about a subject, and seldom news of it.
                        Math.max(0, length - 5))));
    }
}

package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows answers through the newer sentences on their subject, each of which may replace, end or add to them. */
final class Revision {
    /** Once so many newer sentences have been read, no further answer is followed. */
    private static final int BUDGET = 40;

    /** A list that lacks a member is a smaller fault than an answer that has been replaced. */
    static final double SURELY_ADDS = 0.9;

    /** An article mostly adds to what it has said, so only a plain change counts there. */
    private static final double SURELY_CHANGES = 0.8;

    private final Asked asked;
    private final Sequel sequel;
    private final Verdicts verdicts;
    private final Calibration calibration;
    private final Map<Candidate, Double> followed = new HashMap<>();
    private final List<Claim> holding = new ArrayList<>();

    /** The symbols that were found to hold beside another. */
    private final Set<Symbol> listed = new HashSet<>();

    /** The updates that were found to change their claims. */
    private final List<Update> changing = new ArrayList<>();

    private final int readBefore;
    private boolean cut;

    Revision(Asked asked, Sequel sequel, Verdicts verdicts, Calibration calibration) {
        this.asked = asked;
        this.sequel = sequel;
        this.verdicts = verdicts;
        this.calibration = calibration;
        this.readBefore = verdicts.count();
    }

    /** What holds now of some claims and their successors: the surest, and the rest of its list if it is in one. */
    List<Claim> follow(List<Claim> claims) {
        claims.forEach(this::follow);
        // A sentence that ends an answer often names it, and read alone it can seem to give that answer.
        holding.removeIf(claim -> changing.stream()
                .anyMatch(update -> update.excerpt().equals(claim.excerpt())
                        && Proposal.overlap(update.claim().symbol(), claim.symbol())));
        holding.sort(Claim.SUREST_FIRST);
        List<Claim> answers = new ArrayList<>();
        for (Claim claim : holding) {
            boolean belongs =
                    answers.isEmpty() || (listed.contains(answers.get(0).symbol()) && listed.contains(claim.symbol()));
            if (belongs && answers.stream().noneMatch(answer -> Proposal.overlap(answer.symbol(), claim.symbol()))) {
                answers.add(claim);
            }
        }
        return answers;
    }

    /** The claims that a newer sentence was found to change. */
    List<Claim> changed() {
        return changing.stream().map(Update::claim).toList();
    }

    /** Whether a list may have more members than were read. */
    boolean wasCut() {
        return cut;
    }

    private void follow(Claim claim) {
        if (followed.getOrDefault(claim.candidate(), -1.0) >= claim.confidence()) {
            return;
        }
        followed.put(claim.candidate(), claim.confidence());
        if (verdicts.count() - readBefore > BUDGET && !sequel.after(claim).isEmpty()) {
            // What could not be checked must not become an answer.
            cut = true;
            return;
        }
        List<Update> updates = Update.of(claim, asked, sequel, verdicts);
        double unchanged = 1;
        for (Update update : updates) {
            Claim answer = update.answer();
            double changes = calibration.changes(update);
            if (Sequel.isInSameArticle(claim, update.excerpt()) && changes < SURELY_CHANGES) {
                changes = 0;
            }
            if (answer != null && update.replaces() > 0 && update.against().probability(Stance.ADDS) > SURELY_ADDS) {
                listed.addAll(List.of(claim.symbol(), answer.symbol()));
                cut |= updates.size() < sequel.after(claim).size();
                follow(successor(claim, answer, 1));
            } else if (changes > 0.5) {
                changing.add(update);
                if (answer != null && update.replaces() > 0.5) {
                    follow(successor(claim, answer, changes * update.replaces()));
                } else {
                    followWhatCameAfter(update, updates);
                }
                return;
            } else {
                // A doubt counts three times: an outdated answer is worse than none.
                unchanged *= Math.pow(1 - changes, 3);
            }
        }
        if (!sequel.hasEnded(claim)) {
            holding.add(claim.withConfidence(claim.confidence() * unchanged));
        }
    }

    /** Once a claim has ended, any answer is news, even the same one. */
    private void followWhatCameAfter(Update ending, List<Update> updates) {
        List<Excerpt> later = updates.stream()
                .skip(updates.indexOf(ending) + 1L)
                .map(Update::excerpt)
                .toList();
        Iterator<Verdict> read = verdicts.on(asked, null, later).iterator();
        for (Excerpt excerpt : later) {
            Verdict verdict = read.next();
            Claim answer = new Update(ending.claim(), excerpt, verdict, null).answer();
            if (answer != null && verdict.answers() > 0.5) {
                follow(successor(ending.claim(), answer, verdict.answers()));
            }
        }
    }

    /** An answer from a newer sentence is no surer than the claim that led to it. */
    private static Claim successor(Claim claim, Claim answer, double chance) {
        return answer.withConfidence(claim.confidence() * Math.sqrt(chance * Math.sqrt(answer.confidence())));
    }
}

package dev.engram.machine.internal.read;

import java.util.ArrayList;
import java.util.Comparator;
import dev.engram.machine.internal.networks.CrossEncoder;
import java.util.HashSet;
import java.util.stream.IntStream;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
/** The {@code read} and {@code collect} steps for one question: the reader proposes, the verifier judges, and what it affirms is followed. */
final class Reading {
    /** Of the claims of some passages, so many are judged whatever the reader thinks of them. Others must have a margin. */
    private static final int ALWAYS_JUDGED = 2;

    private static final int MOST_JUDGED = 12;

    /** From this probability on, what a verdict says is looked into. */
    private static final double LIKELY = 0.3;

    /** No more claims are followed through later sentences, for each time that passages are read. */
    private static final int MOST_FOLLOWED = 16;

    private final Sources sources;
    private final Question question;
    private final Timeline timeline;
    private final Verifier verifier;
    private final Proposals proposals;
    private final Updates updates;
    private final List<Claim> claims = new ArrayList<>();
    private final Set<Claim> followed = new HashSet<>();

    Reading(Sources sources, Verifier verifier) {
        this.sources = sources;
        this.question = sources.question();
        this.timeline = new Timeline(question, sources.today());
        this.verifier = verifier;
        this.proposals = new Proposals(sources, timeline);
        this.updates = new Updates(sources, timeline, verifier);
    }

    /** All that have been judged, whether or not they hold. One that could not be followed must not become an answer, and is not among them. */
    List<Claim> claims() {
        return claims.stream().filter(claim -> followed.contains(claim) || claim.verdict().affirms() < LIKELY).toList();
    }

    /** For one member of a list that a sentence gave whole. */
    boolean stillHolds(Claim member) {
        updates.weigh(member, updates.after(member.line(), member.words(), Statement.of(question.timeless(), member.words())), Verdict::opposes, Verdict::affirms);
        return !member.isOver();
    }

    /** Whether some claims could not be followed. */
    boolean wasCut() {
        return claims().size() < claims.size();
    }

    /** Adds the claims of some more passages. */
    void read(List<Scene> scenes) {
        List<Claim> proposed = proposals.in(scenes).stream()
                .filter(claim -> claims.stream().noneMatch(known -> known.line().equals(claim.line())))
                .sorted(Comparator.comparingDouble(Claim::promise).reversed())
                .toList();
        List<Claim> judged = IntStream.range(0, Math.min(proposed.size(), Math.max(MOST_JUDGED, 2 * scenes.size())))
                .filter(i -> i < ALWAYS_JUDGED || proposed.get(i).signals().get(Signal.MARGIN) > 0)
                .mapToObj(proposed::get)
                .toList();
        judge(judged);
        claims.addAll(judged);
        int budget = followed.size() + Math.max(MOST_FOLLOWED, 2 * scenes.size());
        for (Claim claim : judged) {
            if (claim.verdict().affirms() >= LIKELY || claim.equals(judged.get(0))) {
                follow(claim, budget);
            }
        }
        compare();
    }

    private void judge(List<Claim> some) {
        Iterator<Verdict> verdicts = verifier.judge(some.stream().map(claim -> new Verifier.Pair(claim.line().premise(question), Statement.of(timeline.wording(claim.line()), claim.words()))).toList()).iterator();
        double[] relevance = question.explains() ? CrossEncoder.scores(question.text(), some.stream().map(claim -> claim.line().scene().text()).toList()) : new double[some.size()];
        for (int i = 0; i < some.size(); i++) {
            Claim claim = some.get(i);
            claim.judged(verdicts.next());
            claim.describe(question, sources, timeline);
            claim.signals()
                    .setOdds(Signal.AFFIRMED, claim.verdict().affirms())
                    .set(Signal.SURELY_AFFIRMED, claim.verdict().affirms())
                    .set(Signal.RELEVANCE, relevance[i] / 5)
                    .set(Signal.SHARE, question.share(Terms.of(claim.line().premise(question))))
                    .set(Signal.OWN_SHARE, question.share(claim.line().ownTerms()))
                    .set(Signal.ECHO, claim.words().isEmpty() ? 0 : question.echo(claim.words()))
                    .set(Signal.LENGTH, Math.log1p(Word.split(claim.words()).size()));
            updates.weigh(claim, List.of(), Verdict::opposes, Verdict::affirms);
        }
    }

    private void follow(Claim claim, int budget) {
        if (followed.size() >= budget || !followed.add(claim)) {
            return;
        }
        List<Updates.Update> later = updates.after(claim.line(), claim.words(), Statement.of(question.timeless(), claim.words()));
        Optional<Updates.Update> strongest = updates.weigh(claim, later, Verdict::opposes, Verdict::affirms);
        claim.doubts().addAll(updates.unsettling(claim.line()));
        for (Updates.Update update : later) {
            double replaces = update.verdict().replaces() * claim.verdict().affirms();
            if (replaces >= LIKELY && question.period() == null && !timeline.isDue(update.line())) {
                // What is yet to come is no answer while this one holds.
                claims.removeIf(other -> other.line().equals(update.line()));
            } else if ((update.verdict().opposes() + update.verdict().adds()) * claim.verdict().affirms() >= LIKELY) {
                successor(claim, update.line()).ifPresent(next -> {
                    succeed(claim, next, update.verdict().opposes() * claim.verdict().affirms());
                    if (strongest.equals(Optional.of(update))) {
                        claim.signals().set(Signal.SUCCESSOR, next.verdict().affirms());
                    }
                    follow(next, budget);
                });
            }
        }
    }

    /** The other answer of a later line that the verifier likes best. It takes the place of any other claim of that line. */
    private Optional<Claim> successor(Claim claim, Line line) {
        Optional<Claim> known = claims.stream().filter(other -> other.line().equals(line)).findFirst();
        if (known.isPresent() && !known.get().agreesWith(claim.answer()) && known.get().verdict().affirms() > 0.5) {
            return known;
        }
        List<Claim> others = proposals.in(line).stream().filter(other -> !other.agreesWith(claim.answer())).limit(ALWAYS_JUDGED).toList();
        judge(others);
        Optional<Claim> best = others.stream().max(Comparator.comparingDouble(other -> other.signals().get(Signal.AFFIRMED) + other.promise()));
        best.ifPresent(next -> {
            known.ifPresent(claims::remove);
            claims.add(next);
        });
        return best;
    }

    /** News is often in other words than the question's, so it takes over what spoke for the answer that it replaces. */
    private static void succeed(Claim claim, Claim next, double chance) {
        Signals signals = next.signals();
        double lead = claim.signals().get(Signal.MARGIN) + claim.signals().get(Signal.INHERITED_MARGIN) - signals.get(Signal.MARGIN);
        signals.set(Signal.SUCCEEDS, Math.max(signals.get(Signal.SUCCEEDS), chance))
                .set(Signal.INHERITED_MARGIN, Math.max(signals.get(Signal.INHERITED_MARGIN), chance * lead))
                .set(Signal.SEARCH_LAG, Math.min(signals.get(Signal.SEARCH_LAG), claim.signals().get(Signal.SEARCH_LAG)));
    }

    private void compare() {
        for (Claim claim : claims) {
            double behind = 0;
            double repeated = 0;
            for (Claim other : claims) {
                if (other.agreesWith(claim.answer())) {
                    repeated = other.equals(claim) ? repeated : Math.max(repeated, other.verdict().affirms());
                } else if (!other.isOpposed()) {
                    behind = Math.max(behind, other.verdict().affirms() * (other.promise() - claim.promise()));
                }
            }
            claim.signals().set(Signal.BEHIND_RIVAL, Math.min(3, behind)).set(Signal.REPEATED, repeated);
        }
    }
}

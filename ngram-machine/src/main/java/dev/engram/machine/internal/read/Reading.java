package dev.engram.machine.internal.read;

import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.networks.CrossEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The {@code read} and {@code collect} steps for one question: the reader proposes, the verifier judges, and what it affirms is followed. */
final class Reading {
    /** Of the claims of some passages, so many are judged whatever the reader thinks of them. Others must have a margin. */
    private static final int ALWAYS_JUDGED = 2;

    private static final int MOST_JUDGED = 12;
    private static final int MANY = 4;

    /** So many choices of words are judged in a sentence that changes an answer. */
    private static final int SUCCESSORS = 3;

    /** From this probability on, what a verdict says is looked into. */
    private static final double LIKELY = 0.3;

    /** From this one on, a later sentence is read for another answer. */
    private static final double POSSIBLE = 0.1;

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
    private final Set<Line> tooLate = new HashSet<>();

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
        return claims.stream()
                .filter(claim -> isSettled(claim) && !tooLate.contains(claim.line()))
                .toList();
    }

    /** For one member of a list that a sentence gave whole. */
    boolean stillHolds(Claim member) {
        updates.weigh(
                member,
                updates.after(member.line(), member.words(), Statement.of(question.timeless(), member.words())),
                Verdict::opposes,
                Verdict::affirms);
        return !member.isOver();
    }

    /** Whether some claims could not be followed. */
    boolean wasCut() {
        return !claims.stream().allMatch(this::isSettled);
    }

    private boolean isSettled(Claim claim) {
        return followed.contains(claim) || claim.verdict().affirms() < LIKELY;
    }

    /** Reads some lines again, each alone. In one passage, the reader's liking for one member of a list is taken from the others. */
    void readApart(List<Line> lines) {
        Set<Excerpt> sentences = lines.stream().map(Line::excerpt).collect(Collectors.toSet());
        claims.removeIf(claim -> sentences.contains(claim.excerpt()));
        read(lines.stream().map(line -> line.scene().only(line)).toList());
    }

    /** Adds the claims of some more passages. */
    void read(List<Scene> scenes) {
        List<Claim> proposed = proposals.in(scenes).stream()
                .filter(claim ->
                        claims.stream().noneMatch(known -> known.excerpt().equals(claim.excerpt())))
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
        Iterator<Verdict> verdicts = verifier.judge(some.stream()
                        .map(claim -> new Verifier.Pair(
                                claim.line().premise(question),
                                Statement.of(timeline.wording(claim.line()), claim.words())))
                        .toList())
                .iterator();
        double[] relevance = question.explains()
                ? CrossEncoder.scores(
                        question.text(),
                        some.stream().map(claim -> claim.line().scene().text()).toList())
                : new double[some.size()];
        for (int i = 0; i < some.size(); i++) {
            Claim claim = some.get(i);
            claim.judged(verdicts.next());
            claim.describe(question, sources, timeline);

            claim.signals()
                    .setOdds(
                            question.explains() ? Signal.EXPLAINED : Signal.AFFIRMED,
                            claim.verdict().affirms())
                    .set(Signal.RELEVANCE, relevance[i] / 5)
                    .set(
                            Signal.ALL_WORDS,
                            Terms.of(claim.line().premise(question)).containsAll(question.terms()))
                    .set(Signal.OWN_SHARE, question.share(claim.line().ownTerms()))
                    .set(Signal.ECHO, claim.words().isEmpty() ? 0 : question.echo(claim.words()))
                    .set(Signal.LENGTH, Math.log1p(Word.split(claim.words()).size()));
            claim.signals()
                    .set(Signal.SURELY_AFFIRMED, Math.max(0, claim.signals().get(Signal.AFFIRMED) - Math.log(12)));
            updates.weigh(claim, List.of(), Verdict::opposes, Verdict::affirms);
        }
    }

    private void follow(Claim claim, int budget) {
        if (followed.size() >= budget || !followed.add(claim)) {
            return;
        }
        List<Updates.Update> later =
                updates.after(claim.line(), claim.words(), Statement.of(question.timeless(), claim.words()));
        // Where many stand side by side, a mere doubt whether one replaces another is none.
        boolean areMany =
                claims.stream().filter(other -> other.verdict().affirms() > 0.5).count() > MANY;
        Optional<Updates.Update> strongest = updates.weigh(
                claim, later, verdict -> areMany && verdict.opposes() < 0.5 ? 0 : verdict.opposes(), Verdict::affirms);
        claim.doubts().addAll(updates.unsettling(claim.line()));
        for (Updates.Update update : later) {
            Verdict verdict = update.verdict();
            if (verdict.replaces() * claim.verdict().affirms() >= LIKELY && timeline.isTooLate(update.line())) {
                // What is yet to come is no answer while this one holds.
                tooLate.add(update.line());
            } else if ((verdict.opposes() + verdict.adds()) * claim.verdict().affirms() >= POSSIBLE) {
                successor(claim, update.line()).ifPresent(next -> {
                    succeed(claim, next, verdict, strongest.equals(Optional.of(update)));
                    if (next.verdict().affirms() >= LIKELY || verdict.replaces() >= LIKELY) {
                        follow(next, budget);
                    }
                });
            }
        }
    }

    /** The other answer of a later line that the verifier likes best. It takes the place of any other claim of that line. */
    private Optional<Claim> successor(Claim claim, Line line) {
        Optional<Claim> known = claims.stream()
                .filter(other -> other.excerpt().equals(line.excerpt()))
                .findFirst();
        if (known.isPresent()
                && !known.get().agreesWith(claim.answer())
                && known.get().verdict().affirms() > 0.5) {
            return known;
        }
        List<Claim> others =
                proposals.beside(claim, line).stream().limit(SUCCESSORS).toList();
        judge(others);
        Optional<Claim> best = others.stream()
                .max(Comparator.comparingDouble(other -> 4 * other.verdict().affirms() + other.promise()));
        best.ifPresent(next -> {
            known.ifPresent(claims::remove);
            claims.add(next);
        });
        return best;
    }

    /**
     * Tells two claims how the later one bears on the earlier. News is often in other words than the question's. So the earlier sentence is
     * asked too whether it leaves room for the later answer, and the later one takes its place in search.
     */
    private void succeed(Claim claim, Claim next, Verdict verdict, boolean isStrongest) {
        double both = claim.verdict().affirms() * next.verdict().affirms();
        double excludes = both < LIKELY
                ? 0
                : both
                        * verifier.judge(List.of(new Verifier.Pair(
                                        claim.line().asNews(), Statement.of(question.timeless(), next.words()))))
                                .get(0)
                                .replaces();
        next.signals()
                .raise(Signal.SUCCEEDS, Math.max(claim.verdict().affirms() * verdict.replaces(), excludes))
                .raise(Signal.ENDS_ANOTHER, claim.verdict().affirms() * verdict.denies())
                .raise(Signal.ONE_OF_MANY, both * verdict.adds())
                .set(
                        Signal.SEARCH_LAG,
                        Math.min(
                                next.signals().get(Signal.SEARCH_LAG),
                                claim.signals().get(Signal.SEARCH_LAG)));
        claim.signals().raise(Signal.ONE_OF_MANY, both * verdict.adds());
        if (isStrongest) {
            claim.signals().set(Signal.SUCCESSOR, next.verdict().affirms()).set(Signal.NO_ROOM, excludes);
        }
    }

    private void compare() {
        for (Claim claim : claims) {
            double behind = 0;
            double repeated = 0;
            for (Claim other : claims()) {
                if (other.agreesWith(claim.answer())) {
                    repeated = other.equals(claim) || other.words().isEmpty()
                            ? repeated
                            : Math.max(repeated, other.verdict().affirms());
                } else if (!other.isOpposed()) {
                    behind = Math.max(behind, other.verdict().affirms() * (other.promise() - claim.promise()));
                }
            }
            claim.signals().set(Signal.BEHIND_RIVAL, Math.min(3, behind)).set(Signal.REPEATED, repeated);
        }
    }
}

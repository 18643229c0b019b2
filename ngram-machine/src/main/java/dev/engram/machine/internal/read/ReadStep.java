package dev.engram.machine.internal.read;

import static java.util.Objects.requireNonNull;

import dev.engram.index.internal.facts.Excerpt;
import dev.engram.machine.internal.layers.Logistic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code read} and {@code bridge} steps for one question: the facts or the reader propose, the verifier judges, and what it affirms is followed. */
final class ReadStep {
    /** Of the claims of some passages, so many are judged whatever the reader thinks of them. Others must have a margin. */
    private static final int ALWAYS_JUDGED = 2;

    private static final int MOST_JUDGED = 12;
    private static final int MANY = 4;

    /** So many choices of words are judged in a sentence that changes an answer. */
    private static final int SUCCESSORS = 3;

    /** From this probability on, what a verdict says is looked into. */
    private static final double LIKELY = 0.3;

    /** From this one on, a later sentence is read for another answer. That it only adds one counts for less than that it changes one. */
    private static final double POSSIBLE = 0.12;

    private static final double ADDING = 0.3;

    /** From this chance on, a claim is followed through later sentences; and the best one from the next. */
    private static final double WORTH_FOLLOWING = 0.25;

    private static final double LEAST_GUESS = 0.15;

    /**
     * Reading stops once the next passage's lag in search and the passages read add up to the first, or to both while no answer is likely. A passage
     * of fewer characters than the third counts as a part of one, and as much as one is read in any case.
     */
    private static final double DEPTH = 2.2;

    private static final double DEEPER = 1.3;
    private static final double PASSAGE = 250;

    /** In place of the first. Any dated passage gives some answer to "when", so an early one says less. */
    private static final double DEPTH_FOR_TIME = 3.5;

    /** No more claims are followed through later sentences, for each time that passages are read. */
    private static final int MOST_FOLLOWED = 16;

    /** A stored fact's sentence must affirm it so surely, and its confidence be so high, for nothing to be read. */
    private static final double AFFIRMED = 0.9;

    private static final double SETTLED = 0.85;

    private static final Comparator<Claim> PROMISING_FIRST =
            Comparator.comparingDouble(Claim::promise).reversed();

    private final Sources sources;
    private final Set<Scene> read = new HashSet<>();
    private final Timeline timeline;
    private final ClaimJudge judge;
    private final Proposals proposals;
    private final Updates updates;
    private final List<Claim> claims = new ArrayList<>();
    private final Set<Claim> followed = new HashSet<>();
    private final Set<Excerpt> tooLate = new HashSet<>();

    ReadStep(Sources sources, Verifier verifier) {

        this.sources = sources;
        this.timeline = new Timeline(sources.question(), sources.today());
        this.judge = new ClaimJudge(sources, timeline, verifier);
        this.proposals = new Proposals(sources, timeline);
        this.updates = judge.updates();
    }

    /** All that have been judged, whether or not they hold. One that could not be followed must not become an answer, and is not among them. */
    List<Claim> claims() {
        return claims.stream()
                .filter(claim -> isSettled(claim) && !tooLate.contains(claim.excerpt()))
                .toList();
    }

    /** Whether some claims could not be followed. */
    boolean wasCut() {
        return !claims.stream().allMatch(this::isSettled);
    }

    private boolean isSettled(Claim claim) {
        return followed.contains(claim) || claim.verdict().affirms() < LIKELY || claim.answers() < WORTH_FOLLOWING;
    }

    /** Takes what the stored facts of some passages say in the question's own words, and returns whether that leaves nothing to read. */
    boolean settle(List<Claim> stated) {
        judge(stated);
        if (stated.isEmpty()
                || stated.stream().anyMatch(claim -> claim.verdict().affirms() < AFFIRMED)) {
            return false;
        }
        weigh(stated.size());
        List<Claim> holding = claims().stream().filter(claim -> !claim.isOver()).toList();
        return !holding.isEmpty()
                && !wasCut()
                && holding.stream()
                        .allMatch(claim -> stated.contains(claim)
                                && claim.agreesWith(holding.get(0).answer())
                                && claim.doubts().isEmpty()
                                && claim.confidence() >= SETTLED);
    }

    /** Reads passages in their order, for as long as the next one may hold a better answer than those so far. */
    void skim(List<Scene> scenes) {
        double depth = sources.question().asksWhen() ? DEPTH_FOR_TIME : DEPTH;
        List<Claim> unpromising = new ArrayList<>();
        for (Scene scene : scenes) {
            double best = claims.stream().mapToDouble(Claim::answers).max().orElse(0);
            double spent = read.stream()
                    .mapToDouble(done -> Math.min(1, done.text().length() / PASSAGE))
                    .sum();
            boolean isCheap = read.isEmpty() || spent + scene.text().length() / PASSAGE <= 1;
            if (!isCheap && sources.lag(scene) + spent >= depth + Math.min(DEEPER, Math.max(0, -Logistic.odds(best)))) {
                break;
            }
            Map<Boolean, List<Claim>> proposed =
                    propose(List.of(scene)).collect(Collectors.partitioningBy(ReadStep::hasMargin));
            judge(requireNonNull(proposed.get(true)));
            unpromising.addAll(requireNonNull(proposed.get(false)));
        }
        judge(Stream.concat(claims.stream(), unpromising.stream())
                .sorted(PROMISING_FIRST)
                .limit(ALWAYS_JUDGED)
                .filter(unpromising::contains)
                .toList());
        weigh(scenes.size());
    }

    /** Adds the claims of all of some passages. */
    void read(List<Scene> scenes) {
        List<Claim> proposed = propose(scenes).toList();
        judge(IntStream.range(0, Math.min(proposed.size(), Math.max(MOST_JUDGED, 2 * scenes.size())))
                .filter(i -> i < ALWAYS_JUDGED || hasMargin(proposed.get(i)))
                .mapToObj(proposed::get)
                .toList());
        weigh(scenes.size());
    }

    /** Those of the sentences that have none yet, the most promising first. */
    private Stream<Claim> propose(List<Scene> scenes) {
        return proposals.in(scenes.stream().filter(read::add).toList()).stream()
                .filter(claim ->
                        claims.stream().noneMatch(known -> known.excerpt().equals(claim.excerpt())))
                .sorted(PROMISING_FIRST);
    }

    private static boolean hasMargin(Claim claim) {
        return claim.signals().get(Signal.MARGIN) > 0;
    }

    private void judge(List<Claim> some) {
        judge.judge(some);
        claims.addAll(some);
    }

    /** Follows the claims that may become answers, the most promising first. */
    private void weigh(int passages) {
        int budget = followed.size() + Math.max(MOST_FOLLOWED, 2 * passages);
        compare();
        claims.stream()
                .max(Comparator.comparingDouble(Claim::answers))
                .filter(best -> best.answers() >= LEAST_GUESS)
                .ifPresent(best -> follow(best, budget));
        while (followed.size() < budget) {
            compare();
            Optional<Claim> open =
                    claims.stream().filter(claim -> !isSettled(claim)).min(PROMISING_FIRST);
            if (open.isEmpty()) {
                return;
            }
            follow(open.get(), budget);
        }
        compare();
    }

    private void follow(Claim claim, int budget) {
        if (followed.size() >= budget || !followed.add(claim)) {
            return;
        }
        List<Updates.Update> later = updates.after(claim.line(), claim.words(), judge.statement(claim));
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
                tooLate.add(update.line().excerpt());
            } else if ((verdict.opposes() + ADDING * verdict.adds())
                            * claim.verdict().affirms()
                    >= POSSIBLE) {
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
        List<Claim> others = new ArrayList<>();
        for (Claim other :
                proposals.beside(claim, line).stream().limit(SUCCESSORS).toList()) {
            judge.judge(List.of(other));
            others.add(other);
            if (other.verdict().affirms() >= AFFIRMED) {
                break;
            }
        }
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
        double excludes = both < LIKELY ? 0 : both * updates.excludes(claim, judge.statement(next));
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
            for (Claim other : claims.stream()
                    .filter(rival -> !tooLate.contains(rival.excerpt()))
                    .toList()) {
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

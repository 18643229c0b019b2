package dev.engram.machine.internal.read;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.time.Tense;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the later sentences that may have changed what one said, and has the verifier judge its statement by them. */
final class Updates {
    /** So many passages are looked through. Of their sentences, so many of the best are judged, so many of the latest, and the one with most of the question. */
    private static final int PASSAGES = 10;

    private static final int BEST = 2;
    private static final int LATEST = 2;

    /** A sentence is on the same matter if it has this much of what the first has of the question. */
    private static final double LEAST_SHARED = 0.3;

    private static final double MOST_SHARED = 0.75;

    /** What happened stays so. A sentence must share this much to correct it, unless it is of the same passage. */
    private static final double OF_EVENT = 0.7;

    /** From this probability on, a later sentence is shown beside the answer that it may have changed. */
    private static final double DOUBT = 0.2;

    private final Sources sources;
    private final Question question;
    private final Timeline timeline;
    private final Verifier verifier;

    /** What a later sentence does to a statement. */
    record Update(Line line, Verdict verdict) {}

    Updates(Sources sources, Timeline timeline, Verifier verifier) {
        this.sources = sources;
        this.question = sources.question();
        this.timeline = timeline;
        this.verifier = verifier;
    }

    /**
     * The earliest first. Given facts neither replace one another nor are replaced.
     *
     * @param answer the words of the line that are in the statement, and not in the question
     */
    List<Update> after(Line line, String answer, String statement) {
        Topic topic = new Topic(sources, line, answer);
        List<Line> later = line.excerpt().isGiven()
                ? List.of()
                : candidates(line, answer)
                        .filter(other -> !other.asks() && topic.mayInclude(other))
                        .toList();
        List<Line> judged = earliestFirst(Stream.of(
                        later.stream().limit(BEST),
                        later.stream().max(Comparator.comparingDouble(other -> question.share(other.terms()))).stream(),
                        earliestFirst(later.stream()).stream().skip(Math.max(0, later.size() - LATEST)))
                .flatMap(lines -> lines));
        Iterator<Verdict> verdicts = verifier.judge(judged.stream()
                        .map(other -> new Verifier.Pair(other.asNews(), statement))
                        .toList())
                .iterator();
        return judged.stream()
                .map(other -> new Update(other, verdicts.next().withOddsAgainst(topic.weight(other))))
                .toList();
    }

    /** Tells a claim the strongest of some updates against it that none after it takes back, and returns that one. */
    Optional<Update> weigh(
            Claim claim, List<Update> updates, ToDoubleFunction<Verdict> opposes, ToDoubleFunction<Verdict> repeats) {
        Update strongest = null;
        for (Update update : updates) {
            if (repeats.applyAsDouble(update.verdict()) > 0.5 && names(update.line(), claim)) {
                strongest = null;
            } else if (timeline.isDue(update.line())
                    && (strongest == null
                            || opposes.applyAsDouble(update.verdict()) > opposes.applyAsDouble(strongest.verdict()))) {
                strongest = update;
            }
        }
        double own = question.explains() ? 0 : opposes.applyAsDouble(claim.verdict());
        double chance = strongest == null ? 0 : opposes.applyAsDouble(strongest.verdict());
        claim.signals()
                .setOdds(Signal.OPPOSED, Math.max(own, chance))
                .set(
                        Signal.ENDED,
                        strongest == null || claim.signals().get(Signal.NO) > 0
                                ? 0
                                : Math.sqrt(strongest.verdict().denies()))
                .set(
                        Signal.NAMED_LATER,
                        strongest != null
                                && !claim.words().isEmpty()
                                && strongest.line().ownTerms().containsAll(Claim.telling(claim.words())))
                .set(Signal.PAST, question.tense() == Tense.PAST && question.period() == null);
        if (strongest != null && chance >= DOUBT) {
            claim.doubts().add(strongest.line());
        }
        return Optional.ofNullable(strongest);
    }

    /** The verifier affirms what it knows of the world from a sentence that only has its subject. So one that brings an answer back must have a word of that. */
    private static boolean names(Line line, Claim claim) {
        Set<String> value = Claim.telling(claim.words());
        return value.isEmpty() || !Collections.disjoint(value, line.terms());
    }

    /** The probability that a claim's own sentence leaves no room for the statement of another answer. */
    double excludes(Claim claim, String statement) {
        return verifier.judge(List.of(new Verifier.Pair(claim.line().asNews(), statement)))
                .get(0)
                .replaces();
    }

    /** Later sentences that have most of the question and settle nothing, since they ask or suppose. */
    List<Line> unsettling(Line line) {
        return sources.found()
                .limit(PASSAGES)
                .flatMap(scene -> scene.lines().stream())
                .filter(other -> other.excerpt().isProse()
                        && other.excerpt().facts().isEmpty()
                        && question.share(other.ownTerms()) >= MOST_SHARED)
                .filter(other -> !other.scene().equals(line.scene()) && timeline.follows(other, line))
                .limit(LATEST)
                .toList();
    }

    /** The best match first. A sentence that was said earlier may be dated later, so the question's own passages are looked through too. */
    private Stream<Line> candidates(Line line, String answer) {
        Set<String> subject = line.terms();
        boolean isEvent = question.tense() == Tense.PAST && question.period() == null && line.tense() == Tense.PAST;
        boolean isOfSelf = Voice.isOwn(question.text()) || line.isOfUnnamedSelf();
        Set<String> value = Claim.telling(answer);
        ToDoubleFunction<Line> shared = other ->
                question.share(other.terms().stream().filter(subject::contains).toList())
                                / Math.max(1e-9, question.share(subject))
                        + (!value.isEmpty() && other.terms().containsAll(value) ? LEAST_SHARED : 0)
                        + (isOfSelf && isOfSameSelf(line, other) ? LEAST_SHARED : 0);
        return Stream.of(
                        Stream.of(line.scene()),
                        sources.after(line, answer).limit(PASSAGES),
                        sources.found().limit(PASSAGES))
                .flatMap(scenes -> scenes)
                .distinct()
                .flatMap(scene -> scene.lines().stream())
                .filter(other -> !other.excerpt().isGiven()
                        && timeline.follows(other, line)
                        && shared.applyAsDouble(other)
                                >= (isEvent && !other.scene().equals(line.scene()) ? OF_EVENT : LEAST_SHARED))
                .filter(other -> answer.isEmpty() || question.admits(other.terms()))
                // The steps of an explanation do not replace one another.
                .filter(other -> !question.explains() || !other.scene().equals(line.scene()))
                .sorted(Comparator.comparingDouble(shared).reversed());
    }

    /** "I" is no term, so unless a name stands in for it, terms do not show that two sentences are about the same speaker. */
    private static boolean isOfSameSelf(Line line, Line other) {
        return Voice.isOwn(other.text())
                && Objects.equals(
                        line.scene().speakers().speaker(),
                        other.scene().speakers().speaker());
    }

    /** Dates and the order of saying need not agree all round, so each line is ranked by how many it follows. */
    List<Line> earliestFirst(Stream<Line> lines) {
        List<Line> all = lines.distinct().toList();
        Map<Line, Long> ranks = all.stream()
                .collect(Collectors.toMap(
                        line -> line,
                        line -> all.stream()
                                .filter(other -> timeline.follows(line, other))
                                .count()));
        return all.stream()
                .sorted(Comparator.comparingLong(line -> requireNonNull(ranks.get(line))))
                .toList();
    }
}

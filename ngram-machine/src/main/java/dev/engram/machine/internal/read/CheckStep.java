package dev.engram.machine.internal.read;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.program.Truth;
import dev.engram.machine.internal.time.Tense;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The {@code check} step for one question: each sentence that bears on it claims yes or no, and later ones may say otherwise. */
final class CheckStep {
    /** Of so many passages, so many sentences are judged: those with most of the question. */
    private static final int PASSAGES = 6;

    private static final int SENTENCES = 6;

    /** Below this probability of yes or no, a sentence does not bear on the question. */
    private static final double LEAST = 0.15;

    private final Sources sources;
    private final Question question;
    private final Timeline timeline;
    private final Verifier verifier;
    private final Updates updates;
    private final Map<Line, Verdict> judged = new LinkedHashMap<>();

    CheckStep(Sources sources, Verifier verifier) {
        this.sources = sources;
        this.question = sources.question();
        this.timeline = new Timeline(question, sources.today());
        this.verifier = verifier;
        this.updates = new Updates(sources, timeline, verifier);
    }

    List<Claim> claims() {
        List<Line> lines = sources.found()
                .limit(PASSAGES)
                .flatMap(scene -> scene.lines().stream())
                .filter(line -> !line.asks() && !timeline.rulesOut(line))
                .sorted(Comparator.comparingDouble(
                        line -> sources.lag(line.scene()) / 10 - question.share(line.terms())))
                .limit(SENTENCES)
                .toList();
        Iterator<Verdict> verdicts = verifier.judge(lines.stream()
                        .map(line ->
                                new Verifier.Pair(line.premise(question), Statement.of(timeline.wordingToCheck(line))))
                        .toList())
                .iterator();
        lines.forEach(line -> note(line, verdicts.next()));
        // In a large space, older sentences in the question's own words can crowd out the one that changed things.
        lines.stream()
                .filter(line -> bearing(line) > 0.5)
                .findFirst()
                .ifPresent(line -> updates.after(line, "", Statement.of(question.timeless())).stream()
                        .filter(update -> !judged.containsKey(update.line()) && !timeline.rulesOut(update.line()))
                        .forEach(update -> note(update.line(), update.verdict())));
        List<Updates.Update> history =
                updates.earliestFirst(judged.keySet().stream().filter(line -> bearing(line) >= LEAST)).stream()
                        .map(line -> new Updates.Update(line, requireNonNull(judged.get(line))))
                        .toList();
        boolean wasSo = history.stream().anyMatch(update -> update.verdict().affirms() > 0.5);
        List<Updates.Update> deciding = history.stream()
                .filter(update -> decides(update, wasSo, history))
                .toList();
        return IntStream.range(0, deciding.size())
                .mapToObj(i -> claim(deciding.get(i), deciding.subList(0, i), deciding.subList(i + 1, deciding.size())))
                .toList();
    }

    /** A look-alike of one of the question's identifiers can only be another value in its place. A given fact replaces none, and an open box affirms nothing. */
    private void note(Line line, Verdict verdict) {
        double replaces = line.excerpt().isGiven() ? 0 : verdict.replaces();
        judged.put(
                line,
                question.admits(line.terms())
                        ? new Verdict(line.isOpen() ? 0 : verdict.affirms(), verdict.denies(), replaces, 0)
                        : new Verdict(0, 0, replaces, 0));
    }

    private double bearing(Line line) {
        Verdict verdict = requireNonNull(judged.get(line));
        return Math.max(verdict.affirms(), verdict.opposes());
    }

    /** What once was so stays so for a question about the past, and what is yet to come yields to what holds. */
    private boolean decides(Updates.Update update, boolean wasSo, List<Updates.Update> history) {
        Verdict verdict = update.verdict();
        boolean isUndone = question.terms().contains("ever")
                ? verdict.opposes() > verdict.affirms()
                : question.tense() == Tense.PAST && question.period() == null && verdict.replaces() > 0.5;
        return !(wasSo && isUndone)
                && (timeline.isDue(update.line())
                        || history.stream()
                                .noneMatch(other -> timeline.isDue(other.line()) && bearing(other.line()) > 0.5));
    }

    private Claim claim(Updates.Update own, List<Updates.Update> earlier, List<Updates.Update> later) {
        Verdict verdict = own.verdict();
        boolean isYes = verdict.affirms() > verdict.opposes();
        ToDoubleFunction<Verdict> same = isYes ? Verdict::affirms : Verdict::opposes;
        ToDoubleFunction<Verdict> contrary = isYes ? Verdict::opposes : Verdict::affirms;
        Claim claim = new Claim(
                own.line(), "", (isYes ? Truth.YES : Truth.NO).symbol().text());
        claim.describe(question, sources, timeline);
        claim.signals()
                .set(isYes ? Signal.YES : Signal.NO, true)
                .setOdds(Signal.DECIDED, same.applyAsDouble(verdict))
                .set(Signal.OTHER_VALUE, isYes ? 0 : verdict.replaces());
        double overturns = earlier.stream()
                .mapToDouble(update -> contrary.applyAsDouble(update.verdict()))
                .max()
                .orElse(0);
        claim.signals().set(Signal.SUCCEEDS, isYes ? 0 : overturns * verdict.opposes());
        if (!isYes && verdict.replaces() > 0.5) {
            // The name that it lacks is the very value that it rules out.
            claim.signals()
                    .set(Signal.NAMES_MISSING, Math.max(0, 2 * claim.signals().get(Signal.NAMES_MISSING) - 1));
        }
        updates.weigh(claim, later, contrary, same)
                .ifPresent(update -> claim.signals().set(Signal.SUCCESSOR, contrary.applyAsDouble(update.verdict())));
        claim.doubts().addAll(updates.unsettling(own.line()));
        return claim;
    }
}

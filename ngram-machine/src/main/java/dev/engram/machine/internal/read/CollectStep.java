package dev.engram.machine.internal.read;

import dev.engram.index.internal.facts.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code collect} step for one question. It takes sentence by sentence, since in a whole passage the reader's liking for one member is
 * taken from the others. The reader and the sentence's facts propose members, and the verifier judges each.
 */
final class CollectStep {
    /** Sentences are ranked so many at a time, and read until so many in a row have added nothing to the list. */
    private static final int RUN = 12;

    private static final int MISSES = 8;

    /** A member is put to the verifier only if, affirmed so surely, it would have such a chance. */
    private static final double SURELY_AFFIRMED = 0.995;

    private static final double PROMISING = 0.4;

    private static final double SURELY_OPPOSED = 0.7;

    /** At this margin, the reader sees nothing at all in a sentence. */
    private static final double HOPELESS = -2.5;
    /** Of one sentence. */
    private static final int MOST_MEMBERS = 16;
    /** In words. Few members are longer. */
    private static final int NAME_LENGTH = 4;
    /** In characters, with the turn before. */
    private static final double TURN = 200;

    private static final Pattern JOINT = Pattern.compile(",?\\s+(?:and|n?or|&|as well as|plus)\\s+|[,;]\\s+");
    private static final Pattern LIST = Pattern.compile(".*\\s(?:and|n?or|&|as well as|plus)\\s.*");

    private final Sources sources;
    private final Question question;
    private final ClaimJudge judge;
    private final Proposals proposals;
    private final List<Claim> claims = new ArrayList<>();
    private final boolean isCut;

    CollectStep(Sources sources, Verifier verifier) {
        Timeline timeline = new Timeline(sources.question(), sources.today());
        this.sources = sources;
        this.question = sources.question();
        this.judge = new ClaimJudge(sources, timeline, verifier);
        this.proposals = new Proposals(sources, timeline);
        this.isCut = readOn();
        claims.stream().filter(claim -> claim.answers() >= ProseSteps.SURE).forEach(this::follow);
    }

    /** All that have been judged, whether or not they hold. */
    List<Claim> claims() {
        return claims;
    }

    /** Whether the list may go on beyond what was read. */
    boolean wasCut() {
        return isCut;
    }

    private boolean readOn() {
        Set<Line> read = new HashSet<>();
        int misses = 0;
        while (read.size() < Sources.MOST) {
            List<Line> run = (read.isEmpty() ? sources.found() : sources.deeply(Sources.MOST))
                    .flatMap(scene -> scene.lines().stream())
                    .filter(line -> !read.contains(line) && !line.asks())
                    .sorted(Comparator.comparingDouble(
                            line -> sources.lag(line.scene()) / 6 - question.share(line.terms())))
                    .limit(RUN)
                    .toList();
            for (Line line : run) {
                read.add(line);
                List<Claim> members = members(proposals.apart(List.of(line)));
                claims.addAll(members);
                misses = members.stream().anyMatch(member -> member.answers() >= ProseSteps.SURE) ? 0 : misses + 1;
                if (misses >= MISSES) {
                    return false;
                }
            }
            if (run.size() < RUN) {
                return false;
            }
        }
        return true;
    }

    /** The verifier is unsure of one name out of several, so a list is judged whole too, and that counts for each of its members. */
    private List<Claim> members(List<Claim> chosen) {
        Map<Claim, Claim> wholes = new LinkedHashMap<>();
        chosen.forEach(whole -> words(whole)
                .map(words -> new Claim(whole.line(), words, words))
                .filter(member -> isPromising(member, whole))
                .forEach(member -> wholes.put(member, whole)));
        judge.judge(Stream.concat(
                        wholes.keySet().stream(),
                        wholes.values().stream()
                                .distinct()
                                .filter(whole -> whole.signals().get(Signal.MARGIN) > 0))
                .toList());
        wholes.forEach((member, whole) -> {
            if (member.agreesWith(whole.answer())
                    && whole.verdict().affirms() > member.verdict().affirms()) {
                member.judged(whole.verdict());
            }
            judge.updates().weigh(member, List.of(), Verdict::opposes, Verdict::affirms);
            describe(member, whole, member.verdict().affirms());
        });
        return List.copyOf(wholes.keySet());
    }

    /** Whether a member could become sure, if the verifier were to affirm it. */
    private boolean isPromising(Claim member, Claim whole) {
        Claim trial = new Claim(member.line(), member.words(), member.answer());
        judge.describe(trial);
        describe(trial, whole, SURELY_AFFIRMED);
        return trial.answers() >= PROMISING;
    }

    private void describe(Claim member, Claim whole, double affirmed) {
        boolean isChosen = member.agreesWith(whole.answer());
        double margin = whole.signals().get(Signal.MARGIN);
        Signals signals = member.signals();
        signals.set(Signal.LISTED, true)
                .set(Signal.CHOSEN, isChosen)
                .set(Signal.LISTED_MARGIN, isChosen ? margin : Math.min(0, margin))
                .set(Signal.FACT_END, proposals.ends(member.line()).anyMatch(member::agreesWith))
                .setOdds(Signal.LISTED_AFFIRMED, affirmed)
                .set(Signal.LISTED_LAG, signals.get(Signal.SEARCH_LAG))
                .set(
                        Signal.LISTED_TALK,
                        member.excerpt().source().speaker() == null
                                ? 0
                                : Math.log1p(member.line().scene().text().length() / TURN))
                .set(
                        Signal.LISTED_LENGTH,
                        Math.max(0, Word.split(member.words()).size() - NAME_LENGTH) / (double) NAME_LENGTH);
        signals.set(Signal.LISTED_SINGULAR, question.isSingular()).set(Signal.LISTED_KIND, signals.get(Signal.KIND));
        Stream.of(Signal.AFFIRMED, Signal.SURELY_AFFIRMED, Signal.SEARCH_LAG, Signal.LENGTH, Signal.KIND)
                .forEach(replaced -> signals.set(replaced, 0));
    }

    /** The parts of the reader's choice, and the other ends of its sentence's facts. A name that is such an end stands for the part that has it. */
    private Stream<String> words(Claim whole) {
        if (whole.signals().get(Signal.MARGIN) <= HOPELESS) {
            return Stream.empty();
        }
        List<String> ends = proposals
                .ends(whole.line())
                .filter(end -> question.echo(end) == 0)
                .toList();
        boolean isList = LIST.matcher(whole.words()).matches()
                && ends.stream().noneMatch(end -> end.contains(" of ") && end.equals(whole.words()));
        List<String> parts = (isList ? JOINT.splitAsStream(whole.words()) : Stream.of(whole.words()))
                .map(part -> ends.stream()
                        .filter(end ->
                                end.matches("\\p{Lu}.*") && part.endsWith(" " + end) && !part.matches("\\p{Lu}.*"))
                        .findFirst()
                        .orElse(part))
                .toList();
        Stream<String> others =
                ends.stream().filter(end -> parts.stream().noneMatch(new Claim(whole.line(), end, end)::agreesWith));
        return Stream.concat(parts.stream(), others)
                .filter(words -> !Claim.telling(words).isEmpty() && !question.isRestatedBy(words))
                .distinct()
                .limit(MOST_MEMBERS);
    }

    private void follow(Claim claim) {
        Updates updates = judge.updates();
        List<Updates.Update> later = updates.after(claim.line(), claim.words(), judge.statement(claim));
        // In a list, a mere doubt whether one replaces another is none.
        updates.weigh(
                        claim,
                        later,
                        verdict -> verdict.opposes() < SURELY_OPPOSED ? verdict.denies() : verdict.opposes(),
                        Verdict::affirms)
                .filter(update -> update.verdict().replaces() >= 0.5)
                .flatMap(update -> claims.stream()
                        .filter(other -> other.line().equals(update.line()) && !other.agreesWith(claim.answer()))
                        .max(Comparator.comparingDouble(other -> other.verdict().affirms())))
                .ifPresent(next -> claim.signals()
                        .set(Signal.SUCCESSOR, next.verdict().affirms())
                        .set(
                                Signal.NO_ROOM,
                                next.verdict().affirms() * updates.excludes(claim, judge.statement(next))));
    }
}

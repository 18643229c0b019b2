package dev.engram.machine.internal.english;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.Terms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code collect} step: reads many sentences for a question, and keeps each member of its list that still holds. */
final class Collecting {
    /** So many of the best matches are read, and then so many more for as long as the last ones added to the list. */
    private static final int SENTENCES = 24;

    private static final int MOST_SENTENCES = 4 * SENTENCES;

    /** The word after "which" says what kind of thing is wanted. The sentences that name such things seldom have it. */
    private static final Pattern KIND = Pattern.compile("(?i)\\b(?:which|what) (\\p{L}+)");

    /** A sentence that has less of the rest of the question, beside the one that has most, is about something else. */
    private static final double LEAST_MATCH = 0.45;

    /** From this match on, a sentence has the question's own words. Any other must answer more surely. */
    private static final double FULL_MATCH = 0.85;

    private static final double LEAST_ANSWERING = 0.45;
    private static final double LEAST_IN_OTHER_WORDS = 0.75;

    /** A sentence that replaces a member often names it, and read alone it can seem to give that member. */
    private static final double SURELY_REPLACES = 0.9;

    private final Set<Excerpt> answering = new HashSet<>();
    private final Asked asked;
    private final Sequel sequel;
    private final Verdicts verdicts;
    private final Calibration calibration;

    /** By the sentences that are worth reading, the best first, how well each matches. */
    private final Map<Excerpt, Double> matching = new LinkedHashMap<>();

    /** Whether sentences that match as well as any lie beyond all those. */
    private final boolean hasMore;

    private int read;

    Collecting(SpaceView space, String question, Order now, Verdicts verdicts, Calibration calibration) {
        this.asked = Asked.in(space, question, now, SENTENCES + 1);
        this.sequel = new Sequel(space, asked, now);
        this.verdicts = verdicts;
        this.calibration = calibration;
        List<String> kind = KIND.matcher(question)
                .results()
                .limit(1)
                .flatMap(found -> Terms.of(found.group(1)).stream())
                .toList();
        ToDoubleFunction<Excerpt> share = excerpt -> asked.share(
                excerpt.terms().stream().filter(term -> !kind.contains(term)).toList());
        double most = asked.excerpts().stream().mapToDouble(share).max().orElse(0) + 1e-9;
        asked.excerpts().stream()
                .filter(excerpt -> share.applyAsDouble(excerpt) >= LEAST_MATCH * most && asked.areNamesIn(excerpt))
                .forEach(excerpt -> matching.put(excerpt, share.applyAsDouble(excerpt) / most));
        // Search ranks by length too, so a sentence with the question's own words can come after one without.
        List<Excerpt> further = asked.excerpts().size() > SENTENCES
                ? Asked.in(space, question, now, MOST_SENTENCES + 1).excerpts()
                : List.of();
        further.stream()
                .filter(excerpt -> share.applyAsDouble(excerpt) >= FULL_MATCH * most && asked.areNamesIn(excerpt))
                .forEach(excerpt -> matching.putIfAbsent(excerpt, share.applyAsDouble(excerpt) / most));
        this.hasMore = further.size() > MOST_SENTENCES
                && further.stream().skip(MOST_SENTENCES - SENTENCES).anyMatch(matching::containsKey);
    }

    Sequel sequel() {
        return sequel;
    }

    /** Whether more sentences match than {@link #members} has read. */
    boolean wasCut() {
        return hasMore || matching.size() > read;
    }

    /** The surest first. */
    List<Claim> members() {
        List<Claim> claims = new ArrayList<>();
        for (int before = -1; claims.size() > before && read < Math.min(matching.size(), MOST_SENTENCES); ) {
            before = claims.size();
            List<Excerpt> next =
                    matching.keySet().stream().skip(read).limit(SENTENCES).toList();
            Iterator<Verdict> verdict = verdicts.on(asked, null, next).iterator();
            next.forEach(excerpt -> claims.addAll(claims(excerpt, verdict.next())));
            read += next.size();
        }
        claims.forEach(claim -> answering.add(claim.excerpt()));
        claims.sort(Claim.SUREST_FIRST);
        List<Claim> members = new ArrayList<>();
        for (Claim claim : claims) {
            if (members.stream().noneMatch(member -> Proposal.overlap(member.symbol(), claim.symbol()))
                    && holds(claim)) {
                members.add(claim);
            }
        }
        return members;
    }

    private List<Claim> claims(Excerpt excerpt, Verdict verdict) {
        if (verdict.spans().isEmpty()
                || verdict.answers()
                        < (matching.getOrDefault(excerpt, 0.0) >= FULL_MATCH
                                ? LEAST_ANSWERING
                                : LEAST_IN_OTHER_WORDS)) {
            return List.of();
        }
        double confidence = 0.5 + 0.45 * verdict.answers();
        return Enumeration.around(verdict.spans().get(0), excerpt).stream()
                .filter(member -> !asked.isEchoedBy(member))
                .map(member -> new Claim(Candidate.of(Symbol.of(member), excerpt), confidence))
                .filter(claim -> !Endings.isDenied(claim.candidate()))
                .toList();
    }

    /** A newer sentence that names a member may take it out. One about another mostly adds that to the list. */
    private boolean holds(Claim claim) {
        List<String> member = Terms.of(claim.symbol().text());
        Map<Boolean, List<Excerpt>> newer = sequel.after(claim).stream()
                .filter(excerpt -> !claim.excerpt().isGiven())
                .collect(Collectors.partitioningBy(excerpt -> excerpt.terms().containsAll(member)));
        List<Excerpt> rivals = newer.getOrDefault(false, List.of()).stream()
                .filter(answering::contains)
                .toList();
        return !sequel.hasEnded(claim)
                && Update.among(newer.getOrDefault(true, List.of()), claim, asked, verdicts).stream()
                        .noneMatch(update -> update.displaces() > SURELY_REPLACES
                                || (calibration.changes(update) > 0.5 && !update.repeats()))
                && Update.among(rivals, claim, asked, verdicts).stream().noneMatch(update -> update.displaces() > 0.5);
    }
}

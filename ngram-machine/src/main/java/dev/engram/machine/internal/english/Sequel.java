package dev.engram.machine.internal.english;

import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.clauses.Details;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the sentences that came after a claim's and name its subject. Any of them may have changed it. */
public final class Sequel {
    private static final int HITS = 30;

    /** In characters. A document that goes on for longer is an article, and no note. */
    private static final int NEAR = 500;

    private final SpaceView space;
    private final Asked asked;
    private final Identifiers identifiers;
    private final Order now;
    private final Map<Candidate, List<Excerpt>> found = new HashMap<>();

    private final Set<Excerpt> ignored = new HashSet<>();

    public Sequel(SpaceView space, Asked asked, Order now) {
        this.space = space;
        this.asked = asked;
        this.identifiers = new Identifiers(asked.text());
        this.now = now;
    }

    /** From here on it leaves out a sentence that is known to say something else about the subject. */
    void ignore(Excerpt excerpt) {
        ignored.add(excerpt);
    }

    /** The best match first. */
    List<Excerpt> after(Claim claim) {
        return found.computeIfAbsent(claim.candidate(), this::search).stream()
                .filter(excerpt -> !ignored.contains(excerpt))
                .toList();
    }

    /** The newest few that gave no fact, and name the subject in words of their own. */
    List<Passage> doubts(Claim claim) {
        Subject subject = new Subject(asked, claim.symbol(), claim.excerpt());
        return after(claim).stream()
                .filter(excerpt ->
                        excerpt.isProse() && Details.clauses(excerpt).isEmpty() && !isInSameArticle(claim, excerpt))
                .filter(excerpt -> subject.isNamedBy(Set.copyOf(Terms.of(excerpt.sentence()))))
                .sorted(Excerpt.OLDEST_FIRST.reversed())
                .limit(3)
                .map(Excerpt::passage)
                .toList();
    }

    /** An article goes on about its subject in code, tables and further headings, and none of that is news. */
    static boolean isInSameArticle(Claim claim, Excerpt excerpt) {
        Excerpt source = claim.excerpt();
        return (source.setting().heading() != null
                        || excerpt.citation().start() - source.citation().end() > NEAR)
                && source.citation().document().equals(excerpt.citation().document());
    }

    /** Whether the stored facts end it. */
    boolean hasEnded(Claim claim) {
        return Endings.haveEnded(claim.candidate(), space, now)
                || after(claim).stream().anyMatch(newer -> Endings.ends(newer, claim.candidate()));
    }

    private List<Excerpt> search(Candidate candidate) {
        Excerpt source = candidate.excerpt();
        Subject subject = new Subject(asked, candidate.symbol(), source);
        return space.find(asked.text() + " " + candidate.symbol().text(), HITS, source.order(), now).excerpts().stream()
                .filter(excerpt -> Excerpt.OLDEST_FIRST.compare(excerpt, source) > 0)
                .filter(excerpt -> subject.isNamedBy(excerpt.terms()) && identifiers.admit(excerpt))
                .toList();
    }
}

package dev.engram.index.internal.facts;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Citation;
import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.Symbol;
import dev.engram.index.internal.passages.PassageSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sentence that a search found, with all that is stored of it. Two are equal if they are of the same sentence. */
public final class Excerpt {
    public static final Comparator<Excerpt> OLDEST_FIRST = Comparator.comparing(Excerpt::order)
            .thenComparing(Excerpt::isGiven)
            .thenComparingInt(excerpt -> excerpt.citation.start());

    private final Citation citation;
    private final String wording;
    private final Setting setting;
    private final Order order;
    private final List<StoredFact> facts;
    private final @Nullable PassageSource source;
    private final double ownScore;
    private final double score;
    private volatile @Nullable Set<String> terms;

    /** One that no search has scored. A given fact is found as its three symbols. */
    public Excerpt(Citation citation, String wording, Setting setting, Order order, List<StoredFact> facts) {
        this(citation, wording, setting, order, facts, null, 0, 0);
    }

    private Excerpt(
            Citation citation,
            String wording,
            Setting setting,
            Order order,
            List<StoredFact> facts,
            @Nullable PassageSource source,
            double ownScore,
            double score) {
        this.citation = citation;
        this.wording = wording;
        this.setting = setting;
        this.order = order;
        this.facts = facts;
        this.source = source;
        this.ownScore = ownScore;
        this.score = score;
    }

    public Excerpt scored(double own, double whole) {
        return new Excerpt(citation, wording, setting, order, facts, source, own, whole);
    }

    public Excerpt withFacts(List<StoredFact> others) {
        return new Excerpt(citation, wording, setting, order, others, source, ownScore, score);
    }

    public Excerpt from(PassageSource stored) {
        return new Excerpt(citation, wording, setting, order, facts, stored, ownScore, score);
    }

    public Citation citation() {
        return citation;
    }

    /** As it stands in its document. */
    public String sentence() {
        return citation.sentence();
    }

    /** As the encoder read it: on one line, and without markup. If the encoder read none of it, as it stands. */
    public String wording() {
        return isProse() ? wording : sentence();
    }

    /** False for what the encoder did not read, such as code or a heading. */
    public boolean isProse() {
        return !wording.isEmpty();
    }

    public Setting setting() {
        return setting;
    }

    /** That of its first fact; without facts, that of its document's next fact. */
    public Order order() {
        return order;
    }

    public List<StoredFact> facts() {
        return facts;
    }

    /** The BM25 score of its own and its implied terms. */
    public double ownScore() {
        return ownScore;
    }

    /** That, and what kindred words and the sentences around it add. */
    public double score() {
        return score;
    }

    public boolean isGiven() {
        return citation.ofGivenFact();
    }

    /** The symbols of its facts that it does not spell out: what its pronouns stand for. */
    public List<Symbol> referents() {
        return Implied.referents(wording(), facts.stream().map(StoredFact::fact).toList());
    }

    /** Its own and its implied ones. */
    public Set<String> terms() {
        Set<String> known = terms;
        if (known == null) {
            Set<String> all = Implied.terms(setting, referents());
            all.addAll(Terms.of(sentence()));
            known = Collections.unmodifiableSet(all);
            terms = known;
        }
        return known;
    }

    /** Only of one that a store gave. */
    public Passage passage() {
        return requireNonNull(source).passage(sentence(), sentence(), score);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Excerpt excerpt && citation.equals(excerpt.citation) && order.equals(excerpt.order);
    }

    @Override
    public int hashCode() {
        return citation.hashCode();
    }

    @Override
    public String toString() {
        return citation.toString();
    }
}

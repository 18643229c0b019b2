package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.clauses.Details;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a question and the sentence that answers it are both about: the terms that they share, but for the relation. */
final class Subject {
    /** A sentence names the subject if it has this much of its weight. */
    private static final double LEAST_SHARE = 0.33;

    /** A {@linkplain Asked#generalRarity rarity} that all but the commonest 400 words have. */
    private static final double RARE = 4;

    private final Asked asked;
    private final Set<String> terms;
    private final List<String> answer;
    private final boolean isAnswerRare;

    Subject(Asked asked, Symbol answer, Excerpt source) {
        this.asked = asked;
        this.answer = Terms.of(answer.text());
        this.isAnswerRare = Asked.generalRarity(answer.text()) > RARE;
        Set<String> shared = new HashSet<>(source.terms());
        shared.retainAll(asked.terms());
        Set<String> named = new HashSet<>(shared);
        Details.clauses(source)
                .forEach(fact -> Terms.of(fact.tuple().relation().text()).forEach(named::remove));
        this.terms = asked.share(named) > asked.share(shared) / 4 ? named : shared;
    }

    /** Whether the terms of a sentence name the subject, or its identifier, or an answer that is more than a common word. */
    boolean isNamedBy(Set<String> held) {
        double share = asked.share(terms.stream().filter(held::contains).toList());
        return (share > 0 && share >= LEAST_SHARE * asked.share(terms))
                || terms.stream().anyMatch(term -> held.contains(term) && Identifiers.isCode(term))
                || (held.containsAll(answer) && (isAnswerRare || asked.share(held) >= 0.2));
    }
}

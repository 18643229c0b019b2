package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.clauses.Details;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A symbol of a found sentence, as a possible answer.
 *
 * @param facts the sentence's beginnings that have it at either end
 */
public record Candidate(Symbol symbol, Excerpt excerpt, List<StoredFact> facts) {
    /** Each symbol of a sentence's beginnings, once. */
    static List<Candidate> allOf(Excerpt excerpt) {
        Map<Symbol, List<StoredFact>> bySymbol = new LinkedHashMap<>();
        for (StoredFact fact : excerpt.facts()) {
            if (!fact.fact().ends()) {
                bySymbol.computeIfAbsent(fact.tuple().object(), symbol -> new ArrayList<>())
                        .add(fact);
                if (!Details.isDetail(fact.tuple())) {
                    bySymbol.computeIfAbsent(fact.tuple().subject(), symbol -> new ArrayList<>())
                            .add(fact);
                }
            }
        }
        return bySymbol.entrySet().stream()
                .map(entry -> new Candidate(entry.getKey(), excerpt, entry.getValue()))
                .toList();
    }

    /** Words that the reader chose, with the beginnings that hold them, whole or as a part. */
    static Candidate of(Symbol symbol, Excerpt excerpt) {
        List<StoredFact> holding = excerpt.facts().stream()
                .filter(fact -> !fact.fact().ends())
                .filter(fact -> holds(fact.tuple().object(), symbol)
                        || (!Details.isDetail(fact.tuple())
                                && holds(fact.tuple().subject(), symbol)))
                .toList();
        return new Candidate(symbol, excerpt, holding);
    }

    /** The fact to show for it: a clause that has it whole, else any clause, else a detail. */
    @Nullable
    StoredFact evidence() {
        return facts.stream()
                .min(Comparator.comparing((StoredFact fact) -> Details.isDetail(fact.tuple()))
                        .thenComparing(fact -> !fact.tuple().object().equals(symbol)
                                && !fact.tuple().subject().equals(symbol)))
                .orElse(null);
    }

    /** Whether one symbol has all the words of another, in a row. */
    static boolean holds(Symbol whole, Symbol part) {
        return whole.key().contains(part.key())
                && Collections.indexOfSubList(Word.keys(Word.split(whole.key())), Word.keys(Word.split(part.key())))
                        >= 0;
    }
}

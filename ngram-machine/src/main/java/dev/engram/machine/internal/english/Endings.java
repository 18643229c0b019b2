package dev.engram.machine.internal.english;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.clauses.Details;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides from the stored facts alone whether what a sentence said has ended since. */
final class Endings {
    private Endings() {}

    /** Whether the latest fact of one of a candidate's tuples is an ending, wherever in the space it stands. */
    static boolean haveEnded(Candidate candidate, FactSource space, Order now) {
        List<StoredFact> clauses = candidate.facts().stream()
                .filter(fact -> !Details.isDetail(fact.tuple()))
                .toList();
        return !clauses.isEmpty() && clauses.stream().allMatch(fact -> hasEnded(fact.tuple(), space, now));
    }

    /**
     * Whether a newer sentence ends a candidate's clause in other words: it has an ending between the same two symbols,
     * whose relation has the same main word. "Orchid does not own billing" ends "Billing is owned by Orchid".
     */
    static boolean ends(Excerpt newer, Candidate candidate) {
        return newer.facts().stream()
                .filter(fact -> fact.fact().ends())
                .map(StoredFact::tuple)
                .anyMatch(ending -> candidate.facts().stream()
                        .map(StoredFact::tuple)
                        .anyMatch(begun -> ends(begun).equals(ends(ending))
                                && mainWord(begun).equals(mainWord(ending))));
    }

    /** Whether the words stand only in what their own sentence denies. */
    static boolean isDenied(Candidate candidate) {
        return candidate.facts().stream().allMatch(fact -> Details.isDetail(fact.tuple()))
                && candidate.excerpt().facts().stream()
                        .filter(fact -> fact.fact().ends())
                        .anyMatch(fact ->
                                ends(fact.tuple()).stream().anyMatch(end -> Candidate.holds(end, candidate.symbol())));
    }

    private static boolean hasEnded(Tuple tuple, FactSource space, Order now) {
        Link link = new Link(tuple.relation(), Direction.FORWARD);
        return space.latestOfEach(tuple.subject(), link, now, 1000).stream()
                .anyMatch(latest ->
                        latest.fact().ends() && latest.tuple().object().equals(tuple.object()));
    }

    private static Set<Symbol> ends(Tuple tuple) {
        return new HashSet<>(List.of(tuple.subject(), tuple.object()));
    }

    private static List<String> mainWord(Tuple tuple) {
        return Word.keys(Word.split(tuple.relation().text())).stream()
                .max(Comparator.comparingDouble(Asked::generalRarity))
                .map(Terms::of)
                .orElse(List.of());
    }
}

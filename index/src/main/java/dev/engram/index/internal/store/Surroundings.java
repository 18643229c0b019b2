package dev.engram.index.internal.store;

import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Scores the sentences around a hit. A question takes its words from a whole paragraph, of which the sentence with the
 * answer may repeat few.
 */
final class Surroundings {
    /** How many sentences count on each side. */
    static final int REACH = 4;

    private static final double WEIGHT = 1.125;
    private static final double SATURATION = 0.4;

    private final Tables tables;
    private final Matches wanted;
    private final Map<String, Float> weights;

    /** By address, the wanted terms of each entry that has been read; empty if it is no sentence. */
    private final Map<Long, Optional<List<String>>> found = new HashMap<>();

    Surroundings(Tables tables, Matches wanted, Map<String, Float> weights) {
        this.weights = weights;
        this.tables = tables;
        this.wanted = wanted;
    }

    /** Each term counts by its rarity, and a little more for each time that it occurs. */
    double score(Header header, long address, Entry entry) {
        List<String> terms = new ArrayList<>(entry.impliedTerms(header.title(), header.speaker()));
        if (entry.kind() == Entry.Kind.GIVEN_FACT) {
            // Given facts stand in no meaningful order.
            terms.addAll(Terms.of(entry.passage()));
        } else {
            long first = Address.of(header.serial(), 1);
            terms.addAll(wantedIn(address).orElse(List.of()));
            addSide(address, -1, Math.min(address - first, 2L * REACH), terms);
            addSide(address, 1, Math.min(first + header.entries() - 1 - address, 2L * REACH), terms);
        }
        Map<String, Integer> counts = new TreeMap<>();
        terms.stream().filter(wanted.passagesWith()::containsKey).forEach(term -> counts.merge(term, 1, Integer::sum));
        double score = 0;
        for (Map.Entry<String, Integer> term : counts.entrySet()) {
            score += weights.getOrDefault(term.getKey(), 1f)
                    * wanted.rarity(term.getKey())
                    * term.getValue()
                    / (term.getValue() + SATURATION);
        }
        return WEIGHT * score;
    }

    /** Passes over the entries that are no sentences, such as the text at the end of a part. */
    private void addSide(long address, int direction, long entries, List<String> terms) {
        int sentences = 0;
        for (long step = 1; step <= entries && sentences < REACH; step++) {
            Optional<List<String>> near = wantedIn(address + direction * step);
            near.ifPresent(terms::addAll);
            sentences += near.isPresent() ? 1 : 0;
        }
    }

    private Optional<List<String>> wantedIn(long address) {
        return found.computeIfAbsent(
                address,
                unread -> Optional.of(Entry.loadSentence(tables, unread))
                        .filter(sentence -> !sentence.isEmpty())
                        .map(sentence -> Terms.of(sentence).stream()
                                .filter(wanted.passagesWith()::containsKey)
                                .toList()));
    }
}

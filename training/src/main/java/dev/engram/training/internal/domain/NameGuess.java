package dev.engram.training.internal.domain;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.encode.domain.Tokens;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.plan.domain.Query;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Ranks the spans of a training question that has no brackets, by how much they look like its name. A name's words are
 * rare among the questions. The words of a frame are those that go with many different rare words.
 */
final class NameGuess {
    private static final int MIN_COMPANIONS = 3;
    private static final double MIN_SHARE_OF_COMPANIONS = 0.02;

    /** What a frame's word costs a span, against the few nats that a rare word earns it. */
    private static final double FRAME_WORD = 1;

    private static final double KNOWN_SYMBOL = 2;

    private final int questions;
    private final Map<String, Integer> frequency = new HashMap<>();
    private final Set<String> frameWords = new HashSet<>();
    private final Predicate<Symbol> known;

    /** @param known whether a symbol is known to be whole, as a title or an answer is */
    NameGuess(List<Query> queries, Predicate<Symbol> known) {
        this.questions = queries.size();
        this.known = known;
        for (Query query : queries) {
            new HashSet<>(query.tokens().keys()).forEach(key -> frequency.merge(key, 1, Integer::sum));
        }
        Set<String> rarestWords = new HashSet<>();
        Map<String, Set<String>> companions = new HashMap<>();
        for (Query query : queries) {
            List<String> keys = query.tokens().keys();
            keys.stream().max(Comparator.comparingDouble(this::rarity)).ifPresent(rarest -> {
                rarestWords.add(rarest);
                keys.forEach(key -> companions
                        .computeIfAbsent(key, unused -> new HashSet<>())
                        .add(rarest));
            });
        }
        double many = Math.max(MIN_COMPANIONS, MIN_SHARE_OF_COMPANIONS * rarestWords.size());
        companions.forEach((word, rare) -> {
            if (rare.size() >= many) {
                frameWords.add(word);
            }
        });
    }

    /** The spans that may be the name, the likeliest first. */
    List<Span> candidates(Query query) {
        record Scored(Span span, double score) {}
        return query.spans().stream()
                .map(span -> new Scored(span, score(query.tokens(), span)))
                .filter(scored -> scored.score() > 0)
                .sorted(Comparator.comparingDouble(Scored::score).reversed())
                .map(Scored::span)
                .toList();
    }

    private double score(Tokens tokens, Span span) {
        double rarity = 0;
        int ofFrame = 0;
        for (int token = span.first(); token <= span.last(); token++) {
            boolean capital = token > 0 && !tokens.isPlain(token);
            if (tokens.isMark(token) || (!capital && frameWords.contains(tokens.key(token)))) {
                ofFrame++;
            } else {
                rarity += rarity(tokens.key(token));
            }
        }
        if (known.test(tokens.symbol(span))) {
            return rarity + (rarity > 0 ? KNOWN_SYMBOL : 0) + 0.01 * span.length();
        }
        return rarity - FRAME_WORD * ofFrame;
    }

    private double rarity(String key) {
        return Math.log((questions + 1.0) / frequency.getOrDefault(key, 1));
    }
}

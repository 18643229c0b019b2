package dev.engram.machine.internal.search;

import dev.engram.index.internal.passages.Cues;
import dev.engram.index.internal.passages.SearchWords;
import dev.engram.index.internal.passages.Sought;
import dev.engram.index.internal.passages.Spelling;
import dev.engram.index.internal.passages.Spot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one search looks for. Its cues come first, each in a fixed place, and then its words. */
final class Query {
    /** What is sought besides words, in the order of its places. */
    enum Cue {
        SPEAKER(Feature.SPEAKER),
        PERIOD(Feature.PERIOD),
        DAY(Feature.DAY),
        /** One of the search's identifiers. */
        CODE(null),
        /** Any identifier of the same shape. */
        LOOK_ALIKE(null);

        private final @Nullable Feature feature;

        Cue(@Nullable Feature feature) {
            this.feature = feature;
        }
    }

    private static final List<Cue> CUES = List.of(Cue.values());
    static final int FIRST_WORD = CUES.size();

    /** How much the joined form of a word of several parts counts, beside each part. */
    private static final double JOINED = 0.5;

    /** Of each kind. */
    private static final int MOST_CUES = 64;

    private final List<Sought> sought = new ArrayList<>();
    private final boolean isLiteral;

    /** @param soft whether words that are near in meaning may stand for its own */
    Query(String text, boolean soft, Fusion fusion) {
        List<Spelling> all = SearchWords.of(text);
        List<Spelling> words = all.stream().allMatch(Spelling::slight)
                ? all
                : all.stream().filter(word -> !word.slight()).toList();
        NamedDates dates = NamedDates.in(text);
        for (Cue cue : CUES) {
            Stream<String> terms = switch (cue) {
                case SPEAKER -> words.stream().flatMap(Query::ownTerms).map(Cues::speaker);
                case PERIOD -> dates.periods().stream();
                case DAY -> dates.days().stream();
                case CODE -> words.stream().flatMap(word -> Stream.ofNullable(word.code()));
                case LOOK_ALIKE -> words.stream().flatMap(word -> Stream.ofNullable(word.shape()));
            };
            sought.add(new Sought(
                    Sought.Kind.CUE,
                    terms.distinct().limit(MOST_CUES).map(Query::exact).toList(),
                    cue.feature == null ? 0 : fusion.againstWords(cue.feature)));
        }
        Set<String> seen = new HashSet<>();
        words.forEach(word -> add(word, soft, seen));
        isLiteral = words.stream()
                .flatMap(Query::ownTerms)
                .allMatch(term -> term.contains("@") || term.chars().anyMatch(Character::isDigit));
    }

    List<Sought> sought() {
        return sought;
    }

    boolean isEmpty() {
        return sought.size() == FIRST_WORD;
    }

    /** Whether it has only identifiers and numbers, which mean nothing but themselves. */
    boolean isLiteral() {
        return isLiteral;
    }

    static boolean has(Spot spot, Cue cue) {
        return spot.strength(CUES.indexOf(cue)) > 0;
    }

    /** Whether a passage has one of the words itself. */
    boolean isIn(Spot spot) {
        for (int word = FIRST_WORD; word < sought.size(); word++) {
            if (spot.strength(word) == 1) {
                return true;
            }
        }
        return false;
    }

    private void add(Spelling word, boolean soft, Set<String> seen) {
        if (word.code() != null) {
            add(Sought.Kind.WORD, List.of(exact(word.code())), 1, seen);
        }
        for (String part : word.parts()) {
            List<Sought.Term> terms = new ArrayList<>(List.of(exact(part)));
            if (word.joined() != null) {
                terms.add(exact(word.joined()));
            }
            terms.addAll(soft ? SoftLists.near(part) : List.of());
            add(Sought.Kind.WORD, terms, 1, seen);
        }
        if (word.joined() != null) {
            add(Sought.Kind.VARIANT, List.of(exact(word.joined())), JOINED, seen);
        }
    }

    private void add(Sought.Kind kind, List<Sought.Term> terms, double weight, Set<String> seen) {
        if (sought.size() < Sought.MOST && seen.add(terms.get(0).text())) {
            sought.add(new Sought(kind, terms, weight));
        }
    }

    private static Stream<String> ownTerms(Spelling word) {
        return Stream.concat(Stream.ofNullable(word.code()), word.parts().stream());
    }

    private static Sought.Term exact(String term) {
        return new Sought.Term(term, 1);
    }
}

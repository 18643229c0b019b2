package dev.engram.machine.internal.search;

import dev.engram.index.Order;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.SearchWords;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.Vector;
import dev.engram.machine.internal.networks.Embedder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the later statements that may have replaced one: those on the same matter, in like words. It does not judge
 * whether they do. A reader of both sees that, and one too many costs only a line.
 */
final class Successors {
    /** The least cosine of two statements on one matter. */
    private static final double LIKE = 0.5;

    /** The least share of a statement's words that a later one has. Without vectors it has to be more. */
    private static final double SHARED = 0.1;

    private static final double SHARED_ALONE = 0.25;

    /** So many of the best matches are compared, and as many of the newest. */
    private static final int COMPARED = 3;

    /** How often a replacement is followed to its own. */
    private static final int STEPS = 3;

    private record Later(Quote quote, double likeness) {}

    private final PassageIndex index;
    private final Order upTo;
    private final Set<String> asked;
    private final boolean hasVectors;
    private final Map<String, Optional<Vector>> meanings = new HashMap<>();

    Successors(PassageIndex index, String question, Order upTo) {
        this.asked = codes(question);
        this.index = index;
        this.upTo = upTo;
        this.hasVectors = index.hasVectors();
    }

    /** Of a quote of one sentence: the likest and the newest, and then what follows that one. */
    List<Quote> of(Quote statement) {
        List<Quote> found = new ArrayList<>();
        Quote latest = statement;
        for (int step = 0; step < STEPS; step++) {
            List<Later> later = after(latest);
            if (later.isEmpty()) {
                break;
            }
            latest = Collections.max(
                            later, Comparator.comparing(one -> one.quote().spot(), Spot.OLDEST_FIRST))
                    .quote();
            found.add(Collections.max(later, Comparator.comparingDouble(Later::likeness))
                    .quote());
            found.add(latest);
        }
        return found;
    }

    private List<Later> after(Quote statement) {
        if (!statement.passage().columns().isEmpty()) {
            return List.of();
        }
        Spot spot = statement.spot();
        // An identifier that the question names is its subject. Any other may be the very value that changed.
        boolean takesLookAlikes = Collections.disjoint(asked, codes(said(statement)));
        PassageSearch search = new PassageSearch(
                index, said(statement), spot.order(), upTo, takesLookAlikes, () -> meaning(statement));
        List<Spot> later = search.hits(1, false).stream()
                .map(PassageSearch.Hit::spot)
                .filter(other -> Spot.OLDEST_FIRST.compare(other, spot) > 0
                        && search.exactShare(other) >= (hasVectors ? SHARED : SHARED_ALONE))
                .toList();
        return Stream.concat(
                        later.stream().limit(COMPARED),
                        later.stream().sorted(Spot.OLDEST_FIRST.reversed()).limit(COMPARED))
                .distinct()
                .map(other -> new Quote(
                        other, search.read(other), search.matching(other).subList(0, 1)))
                .filter(other -> !isOfSameArticle(statement, other))
                .map(other ->
                        new Later(other, hasVectors ? likeness(statement, other) : search.exactShare(other.spot())))
                .filter(other -> !hasVectors || other.likeness() >= LIKE)
                .toList();
    }

    /** An article goes on about its subject, and none of that is news. */
    private static boolean isOfSameArticle(Quote statement, Quote later) {
        PassageSource one = statement.passage().source();
        PassageSource other = later.passage().source();
        return one.document().equals(other.document())
                && one.time() == other.time()
                && !one.headings().isEmpty();
    }

    private double likeness(Quote statement, Quote later) {
        return meaning(statement)
                .flatMap(one -> meaning(later).map(one::cosine))
                .orElse(0.0);
    }

    private Optional<Vector> meaning(Quote statement) {
        PassageSource source = statement.passage().source();
        boolean isStored = statement.isWhole()
                && source.title() == null
                && source.headings().isEmpty();
        return isStored && statement.spot().vector() != null
                ? Optional.of(statement.spot().vector())
                : meanings.computeIfAbsent(said(statement), PassageNetwork::embedSearch);
    }

    private static Set<String> codes(String text) {
        return SearchWords.of(text).stream()
                .flatMap(word -> Stream.ofNullable(word.code()))
                .collect(Collectors.toSet());
    }

    private static String said(Quote statement) {
        return Embedder.describe(
                null,
                List.of(),
                statement.passage().source().speaker(),
                statement.lines().get(0).wording());
    }
}

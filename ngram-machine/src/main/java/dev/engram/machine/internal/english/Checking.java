package dev.engram.machine.internal.english;

import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.clauses.Details;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Truth;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code check} step: the latest sentence that bears on a yes-or-no question decides it. */
final class Checking {
    /** So many of the best matches are read. */
    private static final int SENTENCES = 6;
    /** After the surest of those, so many more of the best matches are read, and so many of the newest. */
    private static final int NEWER = 2;

    private static final int HITS = 30;
    /** Below this chance of yes or no, no sentence bears on the question. */
    private static final double LEAST = 0.2;
    /** From this chance on that a newer sentence says otherwise, the reader is asked too. */
    private static final double SOME_DOUBT = 0.03;
    /** Their joint odds of a change are raised so much: an outdated yes is the commoner fault. */
    private static final double AGAINST_THE_OLD = 1.65;

    private final SpaceView space;
    private final String question;
    private final Order now;
    private final Checker checker;
    private final Verdicts verdicts;
    private final Calibration calibration;
    private final Identifiers identifiers;
    /** The question's terms, but for those of function words. */
    private final Set<String> telling;

    private final NavigableMap<Excerpt, Testimony> read = new TreeMap<>(Excerpt.OLDEST_FIRST);

    /** The chance that a sentence is the last to bear on the matter, and that it says so, or says otherwise. */
    private record Decision(Excerpt excerpt, boolean isSo, double chance) {}

    Checking(SpaceView space, String question, Order now, Checker checker, Verdicts verdicts, Calibration calibration) {
        this.verdicts = verdicts;
        this.calibration = calibration;
        this.space = space;
        this.question = question;
        this.now = now;
        this.checker = checker;
        this.identifiers = new Identifiers(question);
        this.telling = Word.keys(Word.split(question)).stream()
                .filter(word -> !Terms.isFunctionWord(word))
                .flatMap(word -> Terms.of(word).stream())
                .collect(Collectors.toSet());
    }

    Value truth() {
        read(found(Order.START).stream().limit(SENTENCES));
        surest(decisions()).ifPresent(decision -> readAfter(decision.excerpt()));
        Map<Boolean, List<Decision>> sides = decisions().stream().collect(Collectors.partitioningBy(Decision::isSo));
        List<Decision> side = sides.values().stream()
                .max(Comparator.comparingDouble(Checking::chance))
                .orElseThrow();
        if (chance(side) < LEAST) {
            return Truth.UNKNOWN.because(List.of());
        }
        Decision decision = surest(side).orElseThrow();
        double negative = Objects.requireNonNull(read.get(decision.excerpt())).negative();
        Truth truth = decision.isSo() == (negative < 0.5) ? Truth.YES : Truth.NO;
        Finding finding =
                new Finding(decision.excerpt(), chance(side) * Math.max(negative, 1 - negative), doubts(decision));
        return truth.because(List.of(Value.found(truth.symbol(), fact(decision.excerpt()), finding)));
    }

    /** In a large space, older sentences in the question's own words can crowd out the one that changed things. */
    private void readAfter(Excerpt excerpt) {
        List<Excerpt> newer = found(excerpt.order()).stream()
                .filter(other -> Excerpt.OLDEST_FIRST.compare(other, excerpt) > 0 && !read.containsKey(other))
                .toList();
        read(Stream.concat(
                newer.stream().limit(NEWER),
                newer.stream().sorted(Excerpt.OLDEST_FIRST.reversed()).limit(NEWER)));
    }

    /** The best first. A question decides nothing, and nor does a sentence that was found only for its neighbours. */
    private List<Excerpt> found(Order from) {
        Matches matches = space.find(question, HITS, from, now);
        return matches.excerpts().stream()
                .filter(excerpt ->
                        identifiers.areKnown(matches) && !excerpt.wording().endsWith("?"))
                .filter(excerpt -> !Collections.disjoint(excerpt.terms(), telling))
                .toList();
    }

    private void read(Stream<Excerpt> sentences) {
        List<Excerpt> unread = sentences.distinct().toList();
        Iterator<Testimony> testimonies = checker.read(unread.stream()
                        .map(excerpt -> Query.of(question, null, excerpt))
                        .toList())
                .iterator();
        unread.forEach(excerpt -> read.put(excerpt, testimonies.next()));
    }

    /** Two for each sentence, the newest first. */
    private List<Decision> decisions() {
        Optional<Excerpt> affirming = read.entrySet().stream()
                .filter(entry -> so(entry.getKey(), entry.getValue()) > 0.5
                        && entry.getValue().negative() < 0.5)
                .map(Map.Entry::getKey)
                .findFirst();
        Optional<CrossCheck> reader =
                affirming.map(excerpt -> new CrossCheck(question, excerpt, verdicts, calibration));
        List<Decision> decisions = new ArrayList<>();
        double open = 1;
        for (Map.Entry<Excerpt, Testimony> entry : read.descendingMap().entrySet()) {
            Excerpt excerpt = entry.getKey();
            double so = so(excerpt, entry.getValue());
            double otherwise = otherwise(excerpt, entry.getValue());
            OptionalDouble changes = reader.isPresent()
                            && otherwise >= SOME_DOUBT
                            && Excerpt.OLDEST_FIRST.compare(excerpt, affirming.orElseThrow()) > 0
                    ? reader.get().changes(excerpt)
                    : OptionalDouble.empty();
            if (changes.isPresent()) {
                double odds = AGAINST_THE_OLD * Math.sqrt(odds(otherwise) * odds(changes.getAsDouble()));
                double both = odds / (1 + odds);
                so *= (1 - both) / (1 - otherwise + 1e-6);
                otherwise = both;
            }
            decisions.add(new Decision(excerpt, true, open * so));
            decisions.add(new Decision(excerpt, false, open * otherwise));
            open *= Math.max(0, 1 - so - otherwise);
        }
        return decisions;
    }

    private double so(Excerpt excerpt, Testimony testimony) {
        return identifiers.admit(excerpt) ? testimony.probability(Bearing.AFFIRMS) : 0;
    }

    /** A look-alike of one of the question's identifiers can only be another value in its place. */
    private double otherwise(Excerpt excerpt, Testimony testimony) {
        return testimony.probability(Bearing.REPLACES)
                + (identifiers.admit(excerpt) ? testimony.probability(Bearing.DENIES) : 0);
    }

    /** Neither network is surer than a hundred to one. */
    private static double odds(double chance) {
        double bounded = Math.max(0.01, Math.min(0.99, chance));
        return bounded / (1 - bounded);
    }

    /** A sentence that says otherwise lacks some of the question. A newer one that has just that may have brought it about. */
    private List<Passage> doubts(Decision decision) {
        Set<String> lacking = new HashSet<>(telling);
        lacking.removeAll(decision.excerpt().terms());
        return decision.isSo() || lacking.isEmpty()
                ? List.of()
                : read.tailMap(decision.excerpt(), false).descendingKeySet().stream()
                        .filter(newer -> newer.terms().containsAll(lacking))
                        .limit(NEWER)
                        .map(Excerpt::passage)
                        .toList();
    }

    /** The sentence's clause that has most of the question's words, if it has a clause. */
    private @Nullable StoredFact fact(Excerpt excerpt) {

        return Details.clauses(excerpt).stream()
                .max(Comparator.comparingLong(
                        fact -> Terms.of(fact.tuple().subject().text() + " "
                                        + fact.tuple().relation().text() + " "
                                        + fact.tuple().object().text())
                                .stream()
                                .filter(telling::contains)
                                .count()))
                .orElse(null);
    }

    private static Optional<Decision> surest(List<Decision> decisions) {
        return decisions.stream().max(Comparator.comparingDouble(Decision::chance));
    }

    private static double chance(List<Decision> decisions) {
        return decisions.stream().mapToDouble(Decision::chance).sum();
    }
}

package dev.engram.machine.internal.search;

import dev.engram.index.Order;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.Candidates.Candidate;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Feature}s of one search's candidates. */
final class Signals {
    private static final double SATURATION = 1.2;
    private static final double LENGTH_EFFECT = 0.75;
    private static final int BEST = 4;

    /** In words. */
    private static final double USUAL_TURN = 25;

    /** Without a vector, a cosine is taken to be this much of the share of the words, as it is on average. */
    private static final double COSINE_OF_ALL_WORDS = 0.7;

    /** The usual one. It gives the length of a sum of vectors without adding them up. */
    private static final double COSINE_OF_NEIGHBOURS = 0.5;

    private static final int FEATURES = Feature.ALL.size();

    /** For each sought thing, its share of the rarity of all. */
    private final double[] shares;

    private final Set<Spot> overtaken = new HashSet<>();
    private final double meanWords;
    private final double bestCosine;
    private final @Nullable Vector amidBest;

    Signals(Candidates candidates) {
        double total =
                candidates.rarities().stream().mapToDouble(Double::doubleValue).sum();
        shares = candidates.rarities().stream()
                .mapToDouble(rarity -> rarity / total)
                .toArray();
        meanWords = 1
                + candidates.all().stream()
                        .mapToInt(candidate -> words(around(candidate)))
                        .average()
                        .orElse(0);
        bestCosine = candidates.all().stream()
                .mapToDouble(candidate -> cosine(candidate.spot()))
                .reduce(PassageSearch.LEAST_COSINE, Math::max);
        amidBest = amidBest(candidates);
        findOvertaken(candidates);
    }

    /** By a rough score, so that no feature depends on the weights. */
    private @Nullable Vector amidBest(Candidates candidates) {
        record Rough(Vector vector, double score) {}
        List<Rough> all = new ArrayList<>();
        for (Candidate candidate : candidates.all()) {
            Vector vector = candidate.spot().vector();
            if (vector != null && !Double.isNaN(candidate.spot().cosine())) {
                all.add(new Rough(
                        vector,
                        share(candidate.spot(), -1, 0) + 2 * candidate.spot().cosine()));
            }
        }
        all.sort(Comparator.comparingDouble(Rough::score).reversed());
        return all.isEmpty()
                ? null
                : Vector.amid(all.stream().limit(BEST).map(Rough::vector).toList());
    }

    /** Candidates come newest first. */
    private void findOvertaken(Candidates candidates) {
        Map<Long, Order> newest = new HashMap<>();
        for (Candidate candidate : candidates.all()) {
            Spot spot = candidate.spot();
            long words = 0;
            for (int word = Query.FIRST_WORD; word < shares.length; word++) {
                words |= spot.strength(word) == 1 ? 1L << word : 0;
            }
            for (Map.Entry<Long, Order> later : newest.entrySet()) {
                if ((later.getKey() & words) == words
                        && later.getValue().time() > spot.order().time()) {
                    overtaken.add(spot);
                    break;
                }
            }
            newest.putIfAbsent(words, spot.order());
        }
    }

    /** In the order of {@link Feature}. */
    double[] of(Candidate candidate) {
        Spot spot = candidate.spot();
        List<Spot> around = around(candidate);
        List<Spot> before = candidate.before();
        double[] values = new double[FEATURES];
        int at = 0;
        for (Feature feature : Feature.ALL) {
            values[at++] = switch (feature) {
                case WORDS -> share(spot, -1, 0);

                case SENTENCE -> bestSentence(spot);
                case SETTING -> share(spot, Spot.SETTING, 0);
                case BM25_AROUND -> bm25(around);
                case BEFORE -> gain(spot, before, 0);
                case ASKED_BEFORE ->
                    spot.isTurn() && !before.isEmpty() && before.get(0).asks() ? gain(spot, before, 0) : 0;
                case SECOND_BEFORE -> gain(spot, before, 1);
                case AFTER -> gain(spot, candidate.after(), 0);
                case COSINE_AROUND -> cosineAround(spot, around);
                case LIKE_THE_BEST ->
                    amidBest == null || spot.vector() == null ? cosine(spot) : amidBest.cosine(spot.vector());
                case RELATIVE_COSINE -> cosine(spot) / bestCosine;
                case SPEAKER -> flag(Query.has(spot, Query.Cue.SPEAKER));
                case PERIOD -> flag(Query.has(spot, Query.Cue.PERIOD));
                case DAY -> flag(Query.has(spot, Query.Cue.DAY));
                case TURN_LENGTH -> spot.isTurn() ? Math.log((1 + spot.words()) / USUAL_TURN) : 0;
                case LATEST ->
                    overtaken.contains(spot)
                            ? -share(spot, -1, 1) * USUAL_TURN / Math.max(USUAL_TURN, spot.words())
                            : 0;
                case OPENS -> flag(before.isEmpty());
            };
        }
        return values;
    }

    /** The share of the words that a passage has in some {@linkplain Spot#where places}, with at least some strength. */
    double share(Spot spot, int places, double least) {
        double share = 0;
        for (int word = Query.FIRST_WORD; word < shares.length; word++) {
            if ((spot.where(word) & places) != 0 && spot.strength(word) >= least) {
                share += shares[word] * spot.strength(word);
            }
        }
        return share;
    }

    private double bestSentence(Spot spot) {
        int places = 0;
        for (int word = Query.FIRST_WORD; word < shares.length; word++) {
            places |= spot.where(word);
        }
        double best = 0;
        for (; places != 0; places &= places - 1) {
            best = Math.max(best, share(spot, Integer.lowestOneBit(places) | Spot.SETTING, 0));
        }
        return best;
    }

    /** A word's frequency is the number of sentences that have it. */
    private double bm25(List<Spot> spots) {
        double damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * words(spots) / meanWords);
        double score = 0;
        for (int word = Query.FIRST_WORD; word < shares.length; word++) {
            int frequency = 0;
            for (Spot spot : spots) {
                frequency += spot.strength(word) == 1 ? Integer.bitCount(spot.where(word)) : 0;
            }
            score += shares[word] * frequency * (1 + SATURATION) / (frequency + damping);
        }
        return score;
    }

    private double gain(Spot spot, List<Spot> side, int distance) {
        if (distance >= side.size()) {
            return 0;
        }
        Spot other = side.get(distance);
        double gain = 0;
        for (int word = Query.FIRST_WORD; word < shares.length; word++) {
            float more = other.strength(word) - spot.strength(word);
            gain += more > 0 ? shares[word] * more : 0;
        }
        return gain;
    }

    private double cosine(Spot spot) {
        return Double.isNaN(spot.cosine()) ? COSINE_OF_ALL_WORDS * share(spot, -1, 0) : spot.cosine();
    }

    private double cosineAround(Spot spot, List<Spot> around) {
        double sum = 0;
        int count = 0;
        for (Spot near : around) {
            if (!Double.isNaN(near.cosine())) {
                sum += near.cosine();
                count++;
            }
        }
        return Double.isNaN(spot.cosine())
                ? cosine(spot)
                : sum / Math.sqrt(count + count * (count - 1) * COSINE_OF_NEIGHBOURS);
    }

    private static List<Spot> around(Candidate candidate) {
        List<Spot> around = new ArrayList<>(2 * Candidates.REACH + 1);
        around.add(candidate.spot());
        around.addAll(candidate.before());
        around.addAll(candidate.after());
        return around;
    }

    private static int words(List<Spot> spots) {
        int words = 0;
        for (Spot spot : spots) {
            words += spot.words();
        }
        return words;
    }

    private static double flag(boolean holds) {
        return holds ? 1 : 0;
    }
}

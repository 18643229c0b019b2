package dev.engram.machine.internal.search;

import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.Candidates.Candidate;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Feature}s of one search's candidates. */
final class Signals {
    private static final double SATURATION = 1.2;
    private static final double LENGTH_EFFECT = 0.75;
    private static final double USUAL_TURN = 25;

    /** Without a vector, a cosine is taken to be this much of the share of the words, as it is on average. */
    private static final double COSINE_OF_ALL_WORDS = 0.7;

    private static final int FEATURES = Feature.ALL.size();

    private final @Nullable Vector vector;

    /** For each sought thing, its share of the rarity of all. */
    private final double[] shares;

    private final double meanWords;
    private final double meanWordsAround;
    private final double bestCosine;

    Signals(Candidates candidates, @Nullable Vector vector) {
        this.vector = vector;
        double total =
                candidates.rarities().stream().mapToDouble(Double::doubleValue).sum();
        shares = candidates.rarities().stream()
                .mapToDouble(rarity -> rarity / total)
                .toArray();
        double words = 1;
        double around = 1;
        double best = Double.MIN_NORMAL;
        for (Candidate candidate : candidates.all()) {
            words += candidate.spot().words();
            around += words(around(candidate));
            best = Math.max(best, cosine(candidate.spot()));
        }
        meanWords = words / candidates.all().size();
        meanWordsAround = around / candidates.all().size();
        bestCosine = best;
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
                case EXACT_WORDS -> share(spot, -1, 1);
                case SENTENCE -> bestSentence(spot);
                case SETTING -> share(spot, Spot.SETTING, 0);
                case BM25 -> bm25(List.of(spot), meanWords);
                case BM25_AROUND -> bm25(around, meanWordsAround);
                case BEFORE -> gain(spot, before, 0);
                case ASKED_BEFORE ->
                    spot.isTurn() && !before.isEmpty() && before.get(0).asks() ? gain(spot, before, 0) : 0;
                case SECOND_BEFORE -> gain(spot, before, 1);
                case AFTER -> gain(spot, candidate.after(), 0);
                case COSINE -> cosine(spot);
                case COSINE_AROUND -> cosineAround(spot, around);
                case RELATIVE_COSINE -> cosine(spot) / Math.max(bestCosine, PassageSearch.LEAST_COSINE);
                case SPEAKER -> flag(Query.has(spot, Query.Cue.SPEAKER));
                case YEAR -> flag(Query.has(spot, Query.Cue.YEAR));
                case MONTH -> flag(Query.has(spot, Query.Cue.MONTH));
                case DAY -> flag(Query.has(spot, Query.Cue.DAY));
                case TURN_LENGTH -> spot.isTurn() ? Math.log((1 + spot.words()) / USUAL_TURN) : 0;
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
    private double bm25(List<Spot> spots, double meanLength) {
        double damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * words(spots) / meanLength);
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
        double gain = 0;
        for (int word = Query.FIRST_WORD; distance < side.size() && word < shares.length; word++) {
            gain += shares[word] * Math.max(0, side.get(distance).strength(word) - spot.strength(word));
        }
        return gain;
    }

    private double cosine(Spot spot) {
        return Double.isNaN(spot.cosine()) ? COSINE_OF_ALL_WORDS * share(spot, -1, 0) : spot.cosine();
    }

    private double cosineAround(Spot spot, List<Spot> around) {
        if (vector == null || spot.vector() == null || around.size() == 1) {
            return cosine(spot);
        }
        List<Vector> vectors = new ArrayList<>(around.size());
        for (Spot near : around) {
            Vector known = near.vector();
            if (known != null) {
                vectors.add(known);
            }
        }
        return vector.cosine(vectors);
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

package dev.engram.index.internal.store;

import dev.engram.index.Order;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.Sought;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One search for the candidates among a space's passages. */
final class PassageFinder {
    /** What all the words of a search add up to, as a whole number. */
    private static final int FULL_SCORE = 1 << 20;

    /** For each passage that is taken by its vector, so many are chosen by their signs. */
    private static final int COMPARED = 3;

    private static final Comparator<StoredSpot> AS_STORED =
            Comparator.<StoredSpot>comparingInt(spot -> spot.part().index()).thenComparingInt(StoredSpot::number);

    private final List<PassageSegment> parts = new ArrayList<>();
    private final List<Segment> segments = new ArrayList<>();
    private final long space;
    private final List<Sought> sought;
    private final @Nullable Vector vector;
    private long passages;

    PassageFinder(Slice slice, List<Sought> sought, @Nullable Vector vector, Order from, Order upTo)
            throws IOException {
        this.space = slice.space().number();
        this.sought = sought;
        this.vector = vector;
        for (Segment segment : slice.segments()) {
            PassageSegment part = new PassageSegment(parts.size(), segment, space, from, upTo, vector, sought.size());
            int count = part.count(TermBytes.word(space, PassageRecord.ANY));
            if (count > 0) {
                parts.add(part);
                segments.add(segment);
                passages += count;
            }
        }
    }

    Candidates find(int count) throws IOException {
        double[] rarities = seek();
        Set<StoredSpot> chosen = new TreeSet<>(AS_STORED);
        chosen.addAll(byWords(rarities, count));
        if (vector != null) {
            chosen.addAll(byVector(vector, (count + 1) / 2));
        }
        Map<Spot, Candidates.Candidate> candidates = new HashMap<>();
        Neighbours neighbours = new Neighbours(parts);
        for (StoredSpot spot : chosen) {
            // A reply seldom repeats the words of what it answers.
            int followers = spot.isTurn() ? Candidates.REACH : 0;
            Neighbours.Stretch stretch = neighbours.around(spot, Candidates.REACH, Candidates.REACH + followers);
            List<StoredSpot> spots = stretch.spots();
            for (int i = stretch.middle(); i < Math.min(spots.size(), stretch.middle() + followers + 1); i++) {
                if (!candidates.containsKey(spots.get(i))) {
                    candidates.put(spots.get(i), candidate(spots, i));
                }
            }
        }
        for (PassageSegment part : parts) {
            part.match();
        }
        return new Candidates(
                candidates.values().stream()
                        .sorted(Comparator.comparing(Candidates.Candidate::spot, Spot.OLDEST_FIRST.reversed()))
                        .toList(),
                Arrays.stream(rarities).boxed().toList());
    }

    /** Looks the terms up, and returns each sought thing's rarity. */
    private double[] seek() throws IOException {
        double[] rarities = new double[sought.size()];
        for (int i = 0; i < rarities.length; i++) {
            Sought one = sought.get(i);
            long having = 0;
            for (int t = 0; t < one.terms().size(); t++) {
                BytesRef term = TermBytes.word(space, one.terms().get(t).text());
                for (PassageSegment part : parts) {
                    having += t == 0 && one.kind() != Sought.Kind.CUE ? part.count(term) : 0;
                    part.seek(i, one.terms().get(t).strength(), term);
                }
            }
            if (one.kind() == Sought.Kind.WORD || having > 0) {
                rarities[i] = one.weight() * Math.log(1 + (passages - having + 0.5) / (having + 0.5));
            }
        }
        return rarities;
    }

    private List<StoredSpot> byWords(double[] rarities, int count) throws IOException {
        double total = Arrays.stream(rarities).sum();
        double[] weights = new double[rarities.length];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = FULL_SCORE
                    * (sought.get(i).kind() == Sought.Kind.CUE ? sought.get(i).weight() : rarities[i] / total);
        }
        Shortlist best = new Shortlist(segments, count);
        WordScan scan = new WordScan(best);
        for (PassageSegment part : parts) {
            part.scanWords(scan, weights);
        }
        return spots(best);
    }

    private List<StoredSpot> byVector(Vector wanted, int count) throws IOException {
        Shortlist nearest = new Shortlist(segments, COMPARED * count);
        long[] signs = Signs.of(wanted);
        for (PassageSegment part : parts) {
            part.scanSigns(signs, nearest);
        }
        return spots(nearest).stream()
                .sorted(Comparator.comparingDouble(Spot::cosine)
                        .thenComparing(Spot.OLDEST_FIRST)
                        .reversed())
                .limit(count)
                .toList();
    }

    private List<StoredSpot> spots(Shortlist list) throws IOException {
        List<StoredSpot> spots = new ArrayList<>();
        for (Shortlist.Listed row : list.rows()) {
            spots.add(parts.get(row.segment()).spot(row.number()));
        }
        return spots;
    }

    private static Candidates.Candidate candidate(List<StoredSpot> stretch, int at) {
        List<Spot> before = new ArrayList<>(stretch.subList(Math.max(0, at - Candidates.REACH), at));
        Collections.reverse(before);
        return new Candidates.Candidate(
                stretch.get(at),
                before,
                List.copyOf(stretch.subList(at + 1, Math.min(stretch.size(), at + 1 + Candidates.REACH))));
    }
}

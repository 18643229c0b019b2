package dev.engram.training.internal.domain;

import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.encode.domain.DomainSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Groups lessons by the relation that they ask for, which nothing names. Each frame starts apart. Ward's method joins
 * those whose {@link Forecast}s are nearest: freely while groups are small, and then only if their answers' real
 * surroundings cannot be told apart. Both directions describe the same objects, so they come to share relations.
 */
final class Grouping {
    /** The commonest frames are grouped, and the rest join the nearest group. */
    private static final int MAX_FRAMES = 800;

    /** Groups are joined freely until they have about so many lessons each, but not to fewer than {@link #MIN_FREE}. */
    private static final int LESSONS_TO_TEST = 15;

    private static final int MIN_FREE = 10;

    /** Two groups differ if their means are this many times further apart than chance explains. */
    private static final double SIGNIFICANT = 1.6;

    /** Past this, they are kept apart even while they are small. */
    private static final double CERTAIN = 8;

    /** A smaller squared distance between means is no difference, however sure. */
    private static final double NEGLIGIBLE = 0.02;

    /** The variance that surroundings are supposed to have, with the weight of one lesson. */
    private static final double PRIOR_VARIANCE = 0.5;

    private final List<Group> groups = new ArrayList<>();

    /** Ward's cost of joining each two groups, by their numbers. */
    private final double[][] costs;

    /** Sums over some lessons. */
    private static final class Group {
        final List<Integer> lessons = new ArrayList<>();
        final double[] observed;
        final double[] predicted;
        double squares;
        int number;

        Group(int width) {
            this.observed = new double[width];
            this.predicted = new double[width];
        }

        int size() {
            return lessons.size();
        }

        double[] mean() {
            double[] mean = new double[observed.length];
            Vectors.add(mean, 1.0 / size(), observed);
            return mean;
        }

        double scatter() {
            return squares - Vectors.dot(observed, observed) / size();
        }

        double forecastsApart(Group other) {
            return Vectors.meansApart(predicted, size(), other.predicted, other.size());
        }
    }

    private Grouping(List<Group> frames) {
        groups.addAll(frames);
        costs = new double[frames.size()][frames.size()];
        for (int i = 0; i < frames.size(); i++) {
            frames.get(i).number = i;
            for (int j = 0; j < i; j++) {
                measure(frames.get(i), frames.get(j));
            }
        }
    }

    /** Each lesson with the number of its relation, from 0 up. */
    static List<Solved> solve(SentenceIndex index, List<DomainLesson> lessons) {
        List<Group> frames = byFrame(lessons, Surroundings.of(index, lessons));
        List<Group> common = frames.subList(0, Math.min(frames.size(), MAX_FRAMES));
        Forecast forecast = new Forecast(
                common.stream()
                        .map(group -> lessons.get(group.lessons.get(0)).frame())
                        .toList(),
                common.stream().mapToInt(Group::size).toArray(),
                common.stream().map(Group::mean).toList());
        for (Group frame : frames) {
            Vectors.add(
                    frame.predicted,
                    frame.size(),
                    forecast.predict(lessons.get(frame.lessons.get(0)).frame()));
        }
        Grouping grouping = new Grouping(common);
        int seen = common.stream().mapToInt(Group::size).sum();
        grouping.join(Math.max(MIN_FREE, seen / LESSONS_TO_TEST), (a, b) -> !differ(a, b, CERTAIN));
        grouping.join(1, (a, b) -> !differ(a, b, SIGNIFICANT));
        grouping.join(DomainSchema.MAX_RELATIONS, (a, b) -> true);
        int[] relations = new int[lessons.size()];
        for (Group frame : frames.subList(common.size(), frames.size())) {
            int nearest = grouping.groups.indexOf(
                    Collections.min(grouping.groups, Comparator.comparingDouble(frame::forecastsApart)));
            frame.lessons.forEach(lesson -> relations[lesson] = nearest);
        }
        for (int relation = 0; relation < grouping.groups.size(); relation++) {
            for (int lesson : grouping.groups.get(relation).lessons) {
                relations[lesson] = relation;
            }
        }
        return IntStream.range(0, relations.length)
                .mapToObj(lesson -> new Solved(lessons.get(lesson), relations[lesson]))
                .toList();
    }

    /** A group for each frame and direction, the largest first. */
    private static List<Group> byFrame(List<DomainLesson> lessons, List<double[]> surroundings) {
        record Key(List<String> frame, Direction direction) {}
        Map<Key, Group> frames = new LinkedHashMap<>();
        for (int i = 0; i < lessons.size(); i++) {
            double[] observed = surroundings.get(i);
            Key key = new Key(lessons.get(i).frame(), lessons.get(i).direction());
            Group group = frames.computeIfAbsent(key, unused -> new Group(observed.length));
            group.lessons.add(i);
            group.squares += Vectors.dot(observed, observed);
            Vectors.add(group.observed, 1, observed);
        }
        return frames.values().stream()
                .sorted(Comparator.comparingInt(Group::size).reversed())
                .toList();
    }

    /** Joins the cheapest two groups that may be joined, again and again, until so few are left or none may. */
    private void join(int fewest, BiPredicate<Group, Group> may) {
        while (groups.size() > fewest) {
            Group kept = null;
            Group joined = null;
            double least = Double.POSITIVE_INFINITY;
            for (int i = 0; i < groups.size(); i++) {
                for (int j = 0; j < i; j++) {
                    double cost = costs[groups.get(i).number][groups.get(j).number];
                    if (cost < least && may.test(groups.get(i), groups.get(j))) {
                        least = cost;
                        kept = groups.get(j);
                        joined = groups.get(i);
                    }
                }
            }
            if (kept == null || joined == null) {
                return;
            }
            absorb(kept, joined);
        }
    }

    private void absorb(Group kept, Group joined) {
        groups.remove(joined);
        kept.lessons.addAll(joined.lessons);
        kept.squares += joined.squares;
        Vectors.add(kept.observed, 1, joined.observed);
        Vectors.add(kept.predicted, 1, joined.predicted);
        groups.forEach(other -> measure(kept, other));
    }

    private void measure(Group a, Group b) {
        double cost = a.forecastsApart(b) * a.size() * b.size() / (a.size() + b.size());
        costs[a.number][b.number] = cost;
        costs[b.number][a.number] = cost;
    }

    /** An F test on the mean surroundings. */
    private static boolean differ(Group a, Group b, double ratio) {
        double variance = (PRIOR_VARIANCE + a.scatter() + b.scatter()) / (a.size() + b.size() - 1);
        double chance = variance * (1.0 / a.size() + 1.0 / b.size());
        double apart = Vectors.meansApart(a.observed, a.size(), b.observed, b.size());
        return apart > ratio * chance && apart - chance > NEGLIGIBLE;
    }
}

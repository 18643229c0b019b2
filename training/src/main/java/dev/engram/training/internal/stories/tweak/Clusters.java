package dev.engram.training.internal.stories.tweak;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups directed things by the votes that tie them together. A vote says that two things are the same, or that one is
 * the other reversed. Groups merge only when a good share of the smaller one's votes agree, so a stray vote merges
 * nothing.
 */
final class Clusters<T> {
    private static final double MIN_SHARE = 0.15;

    private final Map<T, Node> nodes = new LinkedHashMap<>();
    private final Map<Tie, Integer> votes = new LinkedHashMap<>();

    /** A thing's group, and whether it runs against that group's direction. */
    record Place(int group, boolean reversed) {}

    private record Tie(Node one, Node other, boolean reversed) {}

    private static final class Node {
        final List<Node> members = new ArrayList<>(List.of(this));
        final int number;
        Node root = this;
        boolean reversed;
        boolean pinned;
        long weight;

        Node(int number) {
            this.number = number;
        }
    }

    void vote(T one, T other, boolean reversed) {
        votes.merge(new Tie(node(one), node(other), reversed), 1, Integer::sum);
        node(one).weight++;
        node(other).weight++;
    }

    /** Puts a thing in an anchor's group for good. The groups of two anchors never merge. */
    void pin(T anchor, T thing, boolean reversed) {
        node(anchor).pinned = true;
        join(new Tie(node(anchor), node(thing), reversed));
    }

    Place place(T thing) {
        Node node = node(thing);
        return new Place(node.root.number, node.reversed);
    }

    void merge() {
        boolean merged = true;
        while (merged) {
            Map<Tie, Integer> between = new LinkedHashMap<>();
            votes.forEach((tie, count) -> between.merge(betweenRoots(tie), count, Integer::sum));
            merged = false;
            List<Map.Entry<Tie, Integer>> strongestFirst = new ArrayList<>(between.entrySet());
            strongestFirst.sort(Map.Entry.<Tie, Integer>comparingByValue().reversed());
            for (Map.Entry<Tie, Integer> entry : strongestFirst) {
                Node one = entry.getKey().one();
                Node other = entry.getKey().other();
                // A group that has been absorbed this round has its votes counted afresh in the next.
                if (!one.equals(other)
                        && one.root.equals(one)
                        && other.root.equals(other)
                        && !(one.pinned && other.pinned)
                        && entry.getValue() >= MIN_SHARE * Math.min(one.weight, other.weight)) {
                    join(entry.getKey());
                    merged = true;
                }
            }
        }
    }

    private static Tie betweenRoots(Tie tie) {
        boolean reversed = tie.reversed() ^ tie.one().reversed ^ tie.other().reversed;
        Node one = tie.one().root;
        Node other = tie.other().root;
        return one.number <= other.number ? new Tie(one, other, reversed) : new Tie(other, one, reversed);
    }

    private static void join(Tie tie) {
        boolean keepOne = tie.one().pinned || (!tie.other().pinned && tie.one().weight >= tie.other().weight);
        Node kept = keepOne ? tie.one() : tie.other();
        Node absorbed = keepOne ? tie.other() : tie.one();
        for (Node member : absorbed.members) {
            member.root = kept;
            member.reversed ^= tie.reversed();
        }
        kept.members.addAll(absorbed.members);
        kept.weight += absorbed.weight;
    }

    private Node node(T thing) {
        int number = nodes.size();
        return nodes.computeIfAbsent(thing, key -> new Node(number));
    }
}

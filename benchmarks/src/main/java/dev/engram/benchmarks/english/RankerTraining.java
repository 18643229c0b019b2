package dev.engram.benchmarks.english;

import ai.djl.ndarray.NDArray;
import dev.engram.index.Document;
import dev.engram.index.Order;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.internal.english.Asked;
import dev.engram.machine.internal.english.Lineup;
import dev.engram.machine.internal.english.RankerNetwork;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Trains the ranker on what a real store finds for SQuAD's questions and for generated histories. */
final class RankerTraining {
    private static final int BATCH = 24;
    private static final int HISTORIES = 3000;

    /** Of SQuAD's questions, this share is asked without its paragraph. */
    private static final double REMOVED = 0.06;

    /** A lineup, and its right choices: 0 for no answer, and then each candidate. */
    private record Round(Lineup lineup, BitSet right) {}

    private final List<Round> rounds = new ArrayList<>();
    private final Random random;

    RankerTraining(long seed) {
        this.random = new Random(seed);
    }

    void addSquad(List<Squad.Pair> pairs, SpaceView space) {
        for (Squad.Pair pair : pairs) {
            Asked asked = random.nextDouble() < REMOVED
                    ? Marking.without(pair.document(), space, pair.question())
                    : Asked.in(space, pair.question(), Order.END);
            add(new Lineup(asked), pair.answerText());
        }
    }

    /** A space holds from one history to some dozens, so that its size says nothing. */
    void addHistories(Histories histories, Shelf shelf) {
        Map<String, List<Histories.History>> spaces = new LinkedHashMap<>();
        for (int count = 0; count < HISTORIES; ) {
            List<Histories.History> together = Stream.generate(histories::next)
                    .limit(random.nextDouble() < 0.7 ? 1 : 1 + random.nextInt(30))
                    .toList();
            spaces.put("history-" + count, together);
            count += together.size();
        }
        Map<String, List<Document>> documents = new LinkedHashMap<>();
        spaces.forEach((name, together) -> documents.put(
                name,
                together.stream()
                        .flatMap(history -> history.documents().stream())
                        .toList()));
        shelf.put(documents);
        spaces.forEach((name, together) -> together.forEach(history ->
                add(new Lineup(Asked.in(shelf.space(name), history.question(), Order.END)), history.answer())));
    }

    byte[] train(int epochs) {
        Deck<Round> deck = new Deck<>(rounds, random);
        try (Weights weights = Weights.learnable(random.nextLong())) {
            System.err.println("Training the ranker on " + rounds.size() + " questions");
            new Descent(weights, 2, name -> 1)
                    .anneal(
                            epochs * rounds.size() / BATCH,
                            3e-3,
                            pass -> loss(
                                    pass,
                                    Stream.generate(deck::deal).limit(BATCH).toList()));
            return weights.toBytes();
        }
    }

    /** Where no symbol is the answer exactly, those that have most of its words will do. */
    private void add(Lineup lineup, @Nullable String answer) {
        if (lineup.candidates().isEmpty()) {
            return;
        }
        double[] scores = lineup.candidates().stream()
                .mapToDouble(candidate ->
                        answer == null ? 0 : Marking.f1(candidate.symbol().text(), List.of(answer)))
                .toArray();
        double least = Math.max(0.5, Arrays.stream(scores).max().orElse(0));
        BitSet right = new BitSet();
        for (int i = 0; i < scores.length; i++) {
            right.set(1 + i, scores[i] >= least);
        }
        right.set(0, right.isEmpty());
        rounds.add(new Round(lineup, right));
    }

    /** The negative log probability of all right choices together. */
    private static NDArray loss(Pass pass, List<Round> batch) {
        NDArray choices = RankerNetwork.logProbabilities(
                pass, batch.stream().map(Round::lineup).toList());
        int columns = (int) choices.getShape().get(1);
        float[] right = new float[batch.size() * columns];
        for (int i = 0; i < batch.size(); i++) {
            int row = i * columns;
            batch.get(i).right().stream().forEach(choice -> right[row + choice] = 1);
        }
        return choices.exp()
                .mul(pass.floats(right, batch.size(), columns))
                .sum(new int[] {1})
                .add(1e-9f)
                .log()
                .mean()
                .neg();
    }
}

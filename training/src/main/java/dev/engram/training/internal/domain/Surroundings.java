package dev.engram.training.internal.domain;

import dev.engram.machine.internal.encode.domain.Tokens;
import dev.engram.machine.internal.model.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Describes where a lesson's objects stand in their sentences, as a vector over the commonest clues. */
final class Surroundings {
    private static final int MAX_CLUES = 400;
    private static final int PLAIN_WORDS = 3;
    private static final double LATER_WORD = 0.4;
    private static final double NEIGHBOUR = 0.5;

    private Surroundings() {}

    /** For each lesson, the mean over its statements' objects of a vector of length 1. Rare clues weigh more. */
    static List<double[]> of(SentenceIndex index, List<DomainLesson> lessons) {
        List<List<Place>> places =
                lessons.stream().map(lesson -> places(index, lesson)).toList();
        Map<String, Integer> counts = new TreeMap<>();
        for (List<Place> ofLesson : places) {
            ofLesson.stream()
                    .flatMap(place -> place.clues().keySet().stream())
                    .distinct()
                    .forEach(clue -> counts.merge(clue, 1, Integer::sum));
        }
        Map<String, Column> columns = new HashMap<>();
        counts.entrySet().stream()
                .filter(entry -> entry.getValue() > 1)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MAX_CLUES)
                .forEachOrdered(entry -> columns.put(
                        entry.getKey(),
                        new Column(columns.size(), Math.log1p((double) lessons.size() / entry.getValue()))));
        return places.stream().map(ofLesson -> mean(ofLesson, columns)).toList();
    }

    /** @param share of its lesson */
    private record Place(Map<String, Double> clues, double share) {}

    private record Column(int number, double rarity) {}

    private static double[] mean(List<Place> places, Map<String, Column> columns) {
        double[] mean = new double[columns.size()];
        for (Place place : places) {
            double[] vector = new double[columns.size()];
            place.clues().forEach((clue, weight) -> {
                Column column = columns.get(clue);
                if (column != null) {
                    vector[column.number()] = weight * column.rarity();
                }
            });
            Vectors.add(mean, place.share() / Math.max(1e-9, Math.sqrt(Vectors.dot(vector, vector))), vector);
        }
        return mean;
    }

    private static List<Place> places(SentenceIndex index, DomainLesson lesson) {
        List<Place> places = new ArrayList<>();
        for (Statement statement : lesson.statements()) {
            List<Map<String, Double>> found = new ArrayList<>();
            for (int line : statement.lines()) {
                for (Span object : Statement.objects(index, line, statement.subject(), statement.object())) {
                    found.add(clues(index.line(line).tokens(), object));
                }
            }
            found.forEach(clues -> places.add(
                    new Place(clues, 1.0 / found.size() / lesson.statements().size())));
        }
        return places;
    }

    private static Map<String, Double> clues(Tokens tokens, Span object) {
        Map<String, Double> clues = new HashMap<>();
        int before = object.first();
        for (int i = 0; i < PLAIN_WORDS && before >= 0; i++) {
            before = tokens.nextPlain(before, -1);
            if (before >= 0) {
                clues.put("earlier " + tokens.key(before), 1.0);
            }
        }
        int after = object.last();
        for (int i = 0; i < PLAIN_WORDS && after < tokens.size(); i++) {
            after = tokens.nextPlain(after, 1);
            if (after < tokens.size()) {
                clues.put("later " + tokens.key(after), LATER_WORD);
            }
        }
        clues.put("before " + (object.first() == 0 ? "" : tokens.key(object.first() - 1)), NEIGHBOUR);
        clues.put("after " + (object.last() + 1 == tokens.size() ? "" : tokens.key(object.last() + 1)), NEIGHBOUR);
        clues.put("shape " + tokens.shape(object.last(), true), 1.0);
        clues.put("is " + tokens.symbol(object).key(), 1.0);
        return clues;
    }
}

package dev.engram.training.internal.tables;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableName;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.TableProfile;
import dev.engram.machine.internal.plan.tables.TableQuestion;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prepares pairs about tables for learning: it reads each question against its table, and explores its programs. */
final class TableLessons {
    /** A word is in the vocabulary if it is used of so many tables, or of all. Others are known by their meaning alone. */
    private static final int COMMON = 8;

    private TableLessons() {}

    /** A pair that names no table is about the one that fits it best. */
    static List<TableLesson> lessons(List<Example> pairs, List<StoredTable> tables) {
        Map<String, List<StoredTable>> byStem = tables.stream()
                .collect(Collectors.groupingBy(
                        table -> TableName.stem(table.name().document())));
        List<List<StoredTable>> about =
                pairs.stream().map(pair -> about(pair, tables, byStem)).toList();
        List<TableQuestion> phrases =
                TableQuestion.readAll(pairs.stream().map(Example::question).toList());
        return IntStream.range(0, pairs.size())
                .parallel()
                .mapToObj(i -> TableLesson.of(
                        pairs.get(i),
                        about.get(i).stream()
                                .map(table -> new Menu(phrases.get(i), table))
                                .max(Comparator.comparingDouble(Menu::fit))
                                .orElseThrow()))
                .toList();
    }

    static List<String> vocabulary(List<TableLesson> lessons) {
        Map<String, Set<TableProfile>> uses = new TreeMap<>();
        for (TableLesson lesson : lessons) {
            TableProfile profile = lesson.menu().profile;
            Stream<String> ofTable = profile.headings.stream()
                    .flatMap(heading -> Stream.concat(
                            heading.words.stream(),
                            heading.labels.stream()
                                    .map(label -> Symbol.of(label).key())));
            Stream.concat(lesson.menu().phrase.spoken().stream(), ofTable)
                    .forEach(word -> uses.computeIfAbsent(word, unused -> new HashSet<>())
                            .add(profile));
        }
        long least = Math.min(
                COMMON,
                lessons.stream().map(lesson -> lesson.menu().profile).distinct().count());
        uses.values().removeIf(tables -> tables.size() < least);
        return List.copyOf(uses.keySet());
    }

    /** Whole tables go to one fold, where there are enough of them, so that a held-out question's table is unseen too. */
    static List<List<TableLesson>> folds(List<TableLesson> lessons, int count, Random random) {
        Map<Object, List<TableLesson>> byTable = lessons.stream()
                .collect(Collectors.groupingBy(
                        lesson -> lesson.menu().profile, LinkedHashMap::new, Collectors.toList()));
        List<List<TableLesson>> groups =
                new ArrayList<>(byTable.size() >= 5 * count ? byTable.values() : Batches.of(lessons, 1));
        Collections.shuffle(groups, random);
        List<List<TableLesson>> folds = deal(groups, count);
        // A policy learns from the other folds, and would have nothing if one held all usable lessons.
        return folds.stream()
                                .filter(fold -> fold.stream().anyMatch(TableLesson::isUsable))
                                .count()
                        > 1
                ? folds
                : deal(
                        Batches.of(
                                lessons.stream()
                                        .sorted(Comparator.comparing(TableLesson::isUsable))
                                        .toList(),
                                1),
                        count);
    }

    private static List<List<TableLesson>> deal(List<List<TableLesson>> groups, int count) {
        return IntStream.range(0, count)
                .mapToObj(fold -> IntStream.iterate(fold, i -> i < groups.size(), i -> i + count)
                        .mapToObj(groups::get)
                        .flatMap(List::stream)
                        .toList())
                .toList();
    }

    private static List<StoredTable> about(
            Example pair, List<StoredTable> tables, Map<String, List<StoredTable>> byStem) {
        String name = pair.table();
        List<StoredTable> about = name == null
                ? tables
                : TableName.choose(byStem.getOrDefault(TableName.stem(name), List.of()), StoredTable::name, name);
        if (about.isEmpty()) {
            throw new InvalidInputException("\"" + pair.question() + "\" is about the table \"" + name
                    + "\", which is not among the documents.");
        }
        return about;
    }
}

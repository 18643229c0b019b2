package dev.engram.machine.internal.plan.tables;

import dev.engram.machine.internal.cells.Day;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Numbers;
import dev.engram.machine.internal.cells.Spelling;
import dev.engram.machine.internal.layers.Sense;
import dev.engram.machine.internal.layers.WordVectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** How a question's words, a table's columns and a menu's moves bear on each other, as the policy's inputs. */
@SuppressWarnings("EnumOrdinal") // Networks know verbs and kinds by their places.
final class Cues {
    static final int OF_WORD = 14;
    static final int OF_PAIR = 8;
    static final int OF_COLUMN = 11 + Heading.TRAITS;
    static final int OF_MOVE = FeatureRow.OF_MEASURE + 24;

    /** Before anything is learned, a column looks at the words of its name, or else at the whole question. */
    static final float[] FIRST_FOCUS = {1, 3, 1, 2, 0, 0, 1.5f, 2};

    /** For each word, and then for the whole question. */
    final List<float[]> words = new ArrayList<>();

    /** For each of those, [columns × OF_PAIR]. */
    final List<float[]> pairs = new ArrayList<>();

    final List<float[]> columns = new ArrayList<>();
    final List<float[]> moves = new ArrayList<>();

    private final Menu menu;
    private final TableQuestion phrase;

    Cues(Menu menu) {
        this.menu = menu;
        this.phrase = menu.phrase;
        List<Heading> headings = menu.profile.headings;
        addWords();
        for (int word = 0; word <= phrase.size(); word++) {
            FeatureRow all = new FeatureRow(headings.size() * OF_PAIR);
            for (Heading heading : headings) {
                addPair(word, heading, all);
            }
            pairs.add(all.toArray());
        }
        headings.forEach(heading -> columns.add(ofColumn(heading)));
        // Most moves of a column have the same.
        Map<List<Object>, float[]> shared = new HashMap<>();
        for (Move move : menu.moves) {
            List<Object> kind = Arrays.asList(move.column() < 0 ? null : move.measure(), move.group);
            moves.add(
                    move.verb.kind == Verb.Kind.FILTER
                            ? ofMove(move)
                            : shared.computeIfAbsent(kind, unused -> ofMove(move)));
        }
    }

    private void addWords() {
        long fully = menu.profile.headings.stream()
                .filter(heading -> share(heading) == 1)
                .mapToLong(heading -> menu.named(heading.column.index()))
                .reduce(0, (some, more) -> some | more);
        long[] marks = {
            menu.named(),
            fully,
            menu.anchored(anchor -> anchor.kind() == Anchor.Kind.WHOLE),
            menu.anchored(anchor -> anchor.kind() == Anchor.Kind.PART),
            menu.anchored(anchor -> anchor.kind() == Anchor.Kind.NEAR),
            menu.anchored(anchor -> anchor.kind() == Anchor.Kind.AMOUNT),
            menu.anchored(anchor ->
                    anchor.kind() == Anchor.Kind.AMOUNT && !anchor.rows().isEmpty()),
            menu.anchored(anchor ->
                    anchor.kind() == Anchor.Kind.AMOUNT && anchor.measure().isDate()),
            phrase.where(word -> Character.isDigit(phrase.spoken().get(word).charAt(0))),
            phrase.content() & ~menu.found()
        };
        for (int word = 0; word < phrase.size(); word++) {
            FeatureRow traits = new FeatureRow(OF_WORD);
            for (long mark : marks) {
                traits.add(TableQuestion.has(mark, word));
            }
            words.add(traits.toArray());
        }
        words.add(new FeatureRow(OF_WORD)
                .add(new float[marks.length])
                .add(true)
                .add(menu.profile.chronology > 0.5)
                .add(menu.profile.chronology < -0.5)
                .add(menu.grid.body().length() < menu.grid.stored().rows())
                .toArray());
    }

    private void addPair(int word, Heading heading, FeatureRow traits) {
        double inContext = 2 * Sense.cosine(phrase.vectors().get(word), heading.meaning);
        if (word == phrase.size()) {
            traits.add(new float[3]).add(inContext).add(new float[3]).add(true);
            return;
        }
        String key = phrase.keys().get(word);
        float[] vector = WordVectors.of(phrase.spoken().get(word));
        double weight = TableQuestion.has(phrase.content(), word) ? 1 : 0.3;
        traits.add(heading.words.contains(phrase.spoken().get(word)) ? weight : 0)
                .add(heading.keys.contains(key) ? weight : 0)
                .add(heading.keys.stream()
                        .anyMatch(own -> Spelling.areNear(own, key)
                                || (weight == 1 && own.length() < key.length() && key.startsWith(own))))
                .add(inContext)
                .add(heading.words.stream()
                        .mapToDouble(own -> Sense.cosine(vector, WordVectors.of(own)))
                        .max()
                        .orElse(0))
                .add(2 * Sense.cosine(vector, heading.contents))
                .add(strongest(
                        anchor -> anchor.column() == heading.column.index() && TableQuestion.has(anchor.words(), word)))
                .add(false);
    }

    private float[] ofColumn(Heading heading) {
        int column = heading.column.index();
        long named = menu.named(column) & phrase.content();
        Stream<Heading> rivals = menu.profile.headings.stream()
                .filter(other -> !other.equals(heading) && (menu.named(other.column.index()) & named) != 0);
        List<Long> shared = rivals.map(other -> menu.named(other.column.index()) & phrase.content())
                .toList();
        double likeness = Sense.cosine(phrase.whole(), heading.meaning);
        return new FeatureRow(OF_COLUMN)
                .add(share(heading))
                .add(share(heading) == 1)
                .add(Math.min(3, Long.bitCount(named)) / 2.0)
                .add(!heading.keys.isEmpty() && Collections.indexOfSubList(phrase.keys(), heading.keys) >= 0)
                .add(!shared.isEmpty())
                .add(shared.stream().anyMatch(other -> Long.bitCount(other) > Long.bitCount(named)))
                .add(named != 0 && Long.lowestOneBit(named) == Long.lowestOneBit(menu.named() & phrase.content()))
                .add((named & menu.anchored(anchor -> anchor.strength() > 0.7)) != 0)
                .add(2 * likeness)
                .add(menu.profile.headings.stream()
                        .allMatch(other -> Sense.cosine(phrase.whole(), other.meaning) <= likeness))
                .add(strongest(anchor -> anchor.column() == column))
                .add(heading.traits)
                .toArray();
    }

    private float[] ofMove(Move move) {
        FeatureRow traits = new FeatureRow(OF_MOVE);
        if (move.column() < 0) {
            return traits.toArray();
        }
        traits.add(menu.profile.traits(move.measure()));
        if (move.group != null) {
            long named = menu.named(move.group.index()) & phrase.content();
            traits.add(share(menu.profile.headings.get(move.group.index())))
                    .add(Long.lowestOneBit(named) == Long.lowestOneBit(menu.named() & phrase.content()))
                    .add(move.group.measure().isPlain());
        } else if (!move.anchors.isEmpty()) {
            addAnchor(move, traits.add(new float[3]));
        }
        return traits.toArray();
    }

    private void addAnchor(Move move, FeatureRow traits) {
        Anchor anchor = Collections.min(move.anchors, Comparator.comparingDouble(Anchor::strength));
        long words = anchor.words();
        long name = menu.named(anchor.column()) & phrase.content() & ~words;
        Predicate<Anchor> rival = other -> !other.equals(anchor)
                && (other.words() & words) != 0
                && !other.rows().isEmpty();
        int passed = Grid.both(move.passed(), menu.grid.body()).cardinality();
        traits.addOneOf(anchor.kind().ordinal(), Anchor.Kind.values().length)
                .add(anchor.cover())
                .add(anchor.verbatim())
                .add(Math.min(4, Long.bitCount(words & phrase.content())) / 2.0)
                .add((words & phrase.content()) == 0)
                .add((words & ~menu.named()) == 0)
                .add(strongest(rival))
                .add(strongest(rival.and(other -> Long.bitCount(other.words()) > Long.bitCount(words))))
                .add((name & (words << 1 | words >>> 1)) != 0)
                .add((name & (words << 2 | words >>> 2 | words << 3 | words >>> 3 | words << 4)) != 0)
                .add(anchor.rows().isEmpty())
                .add(anchor.rows().cardinality() == 1)
                .add(passed / (menu.grid.body().cardinality() + 1e-9))
                .add(anchor.kind() == Anchor.Kind.AMOUNT && Day.isYear(Numbers.find(anchor.literal(), 0)))
                .add(anchor.literal().length() <= 2)
                .add(move.anchors.size() == 2
                        && move.anchors.get(1).first() - move.anchors.get(0).last() <= 3)
                .add((words & menu.topical()) != 0);
    }

    private double strongest(Predicate<Anchor> test) {
        return menu.anchors.stream()
                .filter(test)
                .mapToDouble(Anchor::strength)
                .max()
                .orElse(0);
    }

    /** How much of a column's name the question has. */
    private double share(Heading heading) {
        return heading.keys.stream().filter(phrase.keys()::contains).count() / Math.max(1.0, heading.keys.size());
    }
}

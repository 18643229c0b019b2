package dev.engram.machine.internal.plan.tables;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Day;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Measure;
import dev.engram.machine.internal.cells.Numbers;
import dev.engram.machine.internal.cells.Spelling;
import dev.engram.machine.internal.layers.Sense;
import dev.engram.machine.internal.layers.WordVectors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the anchors of a question in a table. */
final class Anchors {
    private static final int MOST = 36;
    private static final int LONGEST_DATE = 5;

    /** Of a column with so few labels, each is offered, however unlike the question's words it is. */
    private static final int FEW_LABELS = 3;

    private static final double ALIKE = 0.45;

    private final List<Anchor> found = new ArrayList<>();
    private final TableQuestion phrase;
    private final TableProfile profile;
    private final long named;

    /** A run of the question's words in a cell, from a place in it. */
    private record Run(int first, int last, int value, int place, int length, boolean near) {
        boolean isWhole() {
            return last - first + 1 == length;
        }

        long words() {
            return TableQuestion.span(first, last);
        }
    }

    private Anchors(TableQuestion phrase, TableProfile profile, long named) {
        this.phrase = phrase;
        this.profile = profile;
        this.named = named;
    }

    /**
     * The strongest first.
     *
     * @param named the words that are in some column's name
     */
    static List<Anchor> of(TableQuestion phrase, TableProfile profile, long named) {
        Anchors anchors = new Anchors(phrase, profile, named);
        anchors.findAmounts();
        anchors.findWords(0);
        long loose = phrase.content() & ~named & ~anchors.anchored();
        if (loose != 0) {
            anchors.findWords(loose);
        }
        anchors.guess(~anchors.anchored());
        return anchors.found.stream()
                .sorted(Comparator.comparingDouble(Anchor::strength).reversed())
                .limit(MOST)
                .toList();
    }

    private long anchored() {
        return found.stream().mapToLong(Anchor::words).reduce(0, (some, more) -> some | more);
    }

    private void findAmounts() {
        for (int first = 0; first < phrase.size(); first++) {
            int last = endOfDate(first);
            String word = phrase.spoken().get(first);
            MatchResult number = Character.isDigit(word.charAt(0))
                    ? Numbers.at(phrase.text(), phrase.words().get(first).start())
                    : null;
            if (last >= 0) {
                addAmount(first, last, phrase.written(first, last), Measure::isDate, true);
                first = last;
            } else if (number != null || Numbers.spelled(word) >= 0) {
                double amount = number == null ? Numbers.spelled(word) : Numbers.find(number.group(), 0);
                boolean scaled = number != null
                        && first + 1 < phrase.size()
                        && phrase.words().get(first + 1).end() == number.end();
                String literal = word.contains(":") ? word : Numbers.show(amount);
                Predicate<Measure> fits = measure -> measure.column().measure().isDate()
                        ? measure.isDate() && Day.isYear(amount)
                        : !word.contains(":")
                                || measure.column().values().get(0).contains(":");
                addAmount(first, scaled ? first + 1 : first, literal, fits, number != null);
            }
        }
    }

    private int endOfDate(int first) {
        for (int last = Math.min(phrase.size(), first + LONGEST_DATE) - 1; last >= first; last--) {
            Day day = Day.whole(phrase.written(first, last));
            if (day != null && day.month() > 0) {
                return last;
            }
        }
        return -1;
    }

    private void addAmount(int first, int last, String literal, Predicate<Measure> fits, boolean verbatim) {
        for (Heading heading : profile.headings) {
            boolean isNamed = !Collections.disjoint(heading.keys, phrase.keys());
            for (Measure measure : heading.measures.stream().filter(fits).toList()) {
                BitSet rows = body(measure.equalTo(literal));
                boolean compares = !Numbers.isOrdinal(phrase.spoken().get(first))
                        && (isNamed
                                || measure.isDate()
                                || (!measure.compared(literal, sign -> sign < 0).isEmpty()
                                        && !measure.compared(literal, sign -> sign > 0)
                                                .isEmpty()));
                if (compares || !rows.isEmpty()) {
                    found.add(new Anchor(Anchor.Kind.AMOUNT, measure, first, last, literal, rows, 1, verbatim));
                }
            }
        }
    }

    /** @param loose the words that may be only near a cell's; if there are any, a run must have one */
    private void findWords(long loose) {
        for (Heading heading : profile.headings) {
            if (heading.isSearched()) {
                List<Run> runs = runs(heading.column, loose);
                runs.stream()
                        .filter(run -> run.isWhole()
                                || runs.stream()
                                        .noneMatch(other ->
                                                other.words() != run.words() && (run.words() & ~other.words()) == 0))
                        .forEach(run -> add(heading.column, run));
            }
        }
    }

    /** For each span of the question, the few whole cells that it is, and the shortest cell that it is part of. */
    private List<Run> runs(Column column, long loose) {
        Map<Long, List<Run>> wholes = new TreeMap<>();
        Map<Long, Run> parts = new TreeMap<>();
        Map<String, Long> places = new HashMap<>();
        List<List<String>> cells = column.keys();
        for (int value = 0; value < cells.size(); value++) {
            List<String> cell = cells.get(value);
            long[] matches = new long[cell.size() + 1];
            for (int place = 0; place < cell.size(); place++) {
                matches[place] = places.computeIfAbsent(cell.get(place), key -> matching(key, loose));
            }
            for (int place = 0; place < cell.size(); place++) {
                long starts = matches[place] & ~(place == 0 ? 0 : matches[place - 1] << 1);
                for (; starts != 0; starts &= starts - 1) {
                    Run run = run(matches, Long.numberOfTrailingZeros(starts), value, place, loose);
                    if (run != null && run.isWhole()) {
                        wholes.computeIfAbsent(run.words(), words -> new ArrayList<>())
                                .add(run);
                    } else if (run != null) {
                        parts.merge(run.words(), run, (one, other) -> one.length <= other.length ? one : other);
                    }
                }
            }
        }
        return Stream.concat(
                        wholes.values().stream().flatMap(same -> same.stream().limit(3)), parts.values().stream())
                .toList();
    }

    private long matching(String key, long loose) {
        long words = 0;
        for (int word = 0; word < phrase.size(); word++) {
            String own = phrase.keys().get(word);
            words |= own.equals(key) || (TableQuestion.has(loose, word) && Spelling.areNear(own, key)) ? 1L << word : 0;
        }
        return words;
    }

    /** The longest from a word on. A part of a cell neither starts nor ends with a function word. */
    private @Nullable Run run(long[] matches, int first, int value, int place, long loose) {
        int length = 1;
        while (TableQuestion.has(matches[place + length], first + length)) {
            length++;
        }
        long words = TableQuestion.span(first, first + length - 1);
        long kept = length == matches.length - 1 ? words : words & phrase.content();
        if (kept == 0 || (loose != 0 && (kept & loose) == 0)) {
            return null;
        }
        int from = Long.numberOfTrailingZeros(kept);
        return new Run(
                from,
                Long.SIZE - 1 - Long.numberOfLeadingZeros(kept),
                value,
                place + from - first,
                matches.length - 1,
                loose != 0);
    }

    private void add(Column column, Run run) {
        String cell = column.values().get(run.value);
        List<Word> words = Spelling.split(cell);
        int length = run.last - run.first + 1;
        String literal = run.isWhole()
                ? cell
                : cell.substring(
                        words.get(run.place).start(),
                        words.get(run.place + length - 1).end());
        Anchor.Kind kind = run.isWhole() ? Anchor.Kind.WHOLE : Anchor.Kind.PART;
        boolean verbatim = Word.keys(words.subList(run.place, run.place + length))
                .equals(phrase.spoken().subList(run.first, run.last + 1));
        add(
                run.near ? Anchor.Kind.NEAR : kind,
                column,
                run.first,
                run.last,
                literal,
                (double) length / run.length,
                verbatim);
    }

    /** The same rows are anchored once by one column and its words. */
    private void add(
            Anchor.Kind kind, Column column, int first, int last, String literal, double cover, boolean verbatim) {
        Measure measure = column.measure();
        BitSet rows =
                body(Anchor.contains(kind, column, literal) ? column.containing(literal) : measure.equalTo(literal));
        Anchor anchor = new Anchor(kind, measure, first, last, literal, rows, cover, verbatim);
        Predicate<Anchor> twin =
                other -> other.column() == column.index() && other.rows().equals(rows);
        found.removeIf(twin.and(other -> kind != Anchor.Kind.GUESS
                && other.words() != anchor.words()
                && (other.words() & ~anchor.words()) == 0));
        if (!rows.isEmpty()
                && found.stream()
                        .noneMatch(twin.and(
                                other -> kind == Anchor.Kind.GUESS || (other.words() & anchor.words()) != 0))) {
            found.add(anchor);
        }
    }

    private void guess(long free) {
        for (Heading heading : profile.headings) {
            boolean few = heading.labels.size() <= FEW_LABELS;
            for (String label : heading.labels.size() > 1 ? heading.labels : List.<String>of()) {
                float[] vector = WordVectors.of(Symbol.of(label).key());
                int best = -1;
                double most = few ? -1 : ALIKE;
                for (int word = 0; word < phrase.size(); word++) {
                    if (TableQuestion.has(free & phrase.content() & (few ? -1 : ~named), word)) {
                        String spoken = phrase.spoken().get(word);
                        double alike = Math.max(
                                Sense.cosine(vector, WordVectors.of(spoken)), few ? hint(spoken, label, heading) : 0);
                        best = alike > most ? word : best;
                        most = Math.max(most, alike);
                    }
                }
                if (best >= 0) {
                    add(Anchor.Kind.GUESS, heading.column, best, best, label, Math.max(0, most), false);
                }
            }
        }
    }

    /** A label may be a word's initial, or the yes or no to a word that names its column. */
    private static double hint(String word, String label, Heading heading) {
        if (label.length() == 1 && word.startsWith(Symbol.of(label).key())) {
            return 0.6;
        }
        return heading.keys.stream()
                        .anyMatch(key -> key.length() > 2 && Spelling.key(word).endsWith(key))
                ? 0.5
                : 0;
    }

    private BitSet body(BitSet rows) {
        return Grid.both(rows, profile.grid.body());
    }
}
